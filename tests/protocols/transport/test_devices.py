"""The cookie by which a browser is known again."""

import pytest

from protocols.transport import devices

ID = "0123456789abcdef" * 2


@pytest.mark.parametrize(
    ("header", "found"),
    [
        (f"a=b; gamed_device={ID}; gamed_device={'f' * 32}", ID),
        (f"not_gamed_device={ID}", ""),
        (f"gamed_device={ID}0", ""),
        ("gamed_device=x\r\nSet-Cookie: a=b", ""),
    ],
)
def test_only_a_whole_id_is_taken(header, found):
    assert devices.device_in(header) == found


def test_the_cookie_of_a_page_under_tls_is_secure():
    assert devices.cookie_for(ID, "https://example.com").endswith("; Secure")
    assert "Secure" not in devices.cookie_for(ID, "http://example.com")
