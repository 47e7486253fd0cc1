"""The cookie that keeps a spare copy of a browser's key."""

import json

import pytest

from gamed.service.settings import Access
from tests.loopback import HOME

OWN = {"Origin": f"http://{HOME}"}


def test_a_page_gets_back_the_key_that_it_left(server):
    def keep(key, headers=OWN):
        return server.get("/browser/keep", "POST", headers, key)

    cookie, *flags = keep(b"a-key_1").headers["set-cookie"].split("; ")
    assert set(flags) == {"Max-Age=34560000", "HttpOnly", "SameSite=strict"}
    recalled = server.get("/browser/recall", "POST", OWN | {"Cookie": cookie})
    assert json.loads(recalled.body) == {"key": "a-key_1"}
    assert "Max-Age=0" in keep(b"").headers["set-cookie"]
    assert keep(b"a; Domain=example.org").status == 400
    behind_tls = {"Origin": "https://example.org:8443", "Sec-Fetch-Site": "same-origin"}
    other, *flags = keep(b"a-key_1", behind_tls).headers["set-cookie"].split("; ")
    assert ("Secure" in flags, other == cookie) == (True, False)


@pytest.mark.parametrize("route", ["/browser/keep", "/browser/recall"])
def test_no_other_site_may_set_or_read_it_even_if_it_is_allowed_to_play(server, route):
    server.settings.access.adopt(Access(allowed_origins=["*"]))
    for headers in (
        {},
        {"Origin": "https://friend.example"},
        OWN | {"Sec-Fetch-Site": "same-site"},
    ):
        answer = server.get(route, "POST", headers | {"Cookie": "gamed_key=secret"}, b"key")
        assert (answer.status, "set-cookie" in answer.headers) == (403, False)
