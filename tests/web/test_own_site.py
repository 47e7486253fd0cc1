"""The `[site]` settings, as the routes give them."""

import html
import json
import re

import pytest

from gamed.games.plaza.game import Plaza
from gamed.service.settings import load_settings
from protocols.refusal import Refusal

SVG = b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'
SITE = '''
[site]
name = '<b>"./ & {site}'
logo = "mine.SVG"
rules = """
  Be kind.

No </script>.
"""
contact = "mods@example.org"
'''


@pytest.fixture
def load(tmp_path):
    def load(text):
        (path := tmp_path / "site.toml").write_text(text)
        return load_settings(path, {}, {"plaza": Plaza()})

    (tmp_path / "mine.SVG").write_bytes(SVG)
    (tmp_path / "huge.png").write_bytes(bytes(600_000))
    return load


def test_a_reload_changes_the_pages_and_the_logo_and_text_stays_text(server, load):
    assert b"<title>gamed</title>" in server.get("/").body
    assert server.get("/logo").body == server.get("/static/logo.svg").body
    assert server.settings.site.adopt(load(SITE + 'games = ["Plaza"]').site) == ["games"]
    page = server.get("/room/1").body.decode()
    assert html.unescape(re.search("<title>([^<]*)</title>", page)[1]) == '<b>"./ & {site}'
    told = json.loads(html.unescape(re.search('name="site" content="([^"<]*)"', page)[1]))
    assert told == server.get("/api/site").json
    assert told["rules"] == ["Be kind.", "No </script>."]
    logo = server.get("/logo")
    assert (logo.body, logo.headers["content-type"]) == (SVG, "image/svg+xml")
    assert "sandbox" in logo.headers["content-security-policy"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("site.name = ' '", "site.name: is empty"),
        ('site.welcome = "\\u001b[2J"', "site.welcome: holds a control character"),
        ("site.logo = 'site.toml'", "site.logo: should be the path of a file that ends in .svg"),
        ("site.logo = 'gone.png'", "gone.png: No such file"),
        ("site.logo = 'huge.png'", "should have from 1 to 524288 bytes"),
        ("site.games = []", "site.games: name a game"),
        ("site.games = ['chess']", "site.games: no game called 'chess'"),
        ("site.games = ['fencing']\nhabbo = 'tcp:30'", "the habbo endpoint needs plaza"),
    ],
)
def test_a_fault_is_named(load, text, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        load(text)
