"""Ranges, conditions and compression."""

import gzip
import os
import re
from random import Random

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from web import assets

SIZE = 100_000
CONTENT = Random(1).randbytes(SIZE)
TARGET = "/games/toy/index.js"

numbers = st.sampled_from(["", 0, 1, 32_768, 65_344, SIZE - 1, SIZE, SIZE + 1, 10**30])
spans = st.builds("{}-{}".format, numbers | st.integers(0, SIZE), numbers | st.integers(0, SIZE))
lists = st.lists(spans | st.text("0123456789-,= _+x\xb2", max_size=6), max_size=4).map(",".join)


@pytest.fixture
def script(server, tmp_path):
    server.toy.client = tmp_path / "client"
    server.toy.client.mkdir()
    (path := server.toy.client / "index.js").write_bytes(CONTENT)
    path.with_suffix(".js.gz").write_bytes(gzip.compress(CONTENT))
    return path


def meant(spec):
    """The bytes that RFC 9110 gives one well-formed range, or None if it is something else."""
    if match := re.fullmatch(r"([0-9]+)-([0-9]*)", spec):
        first = int(match[1])
        if not match[2] or int(match[2]) >= first:
            return range(first, min(int(match[2] or SIZE) + 1, SIZE))
    elif match := re.fullmatch(r"-0*([1-9][0-9]*)", spec):
        return range(max(SIZE - int(match[1]), 0), SIZE)
    return None


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(spans | lists)
@example("0-65344,99990-99999")
@example("-9999999")
@example("-0")
@example("0-" + "9" * 4000)
def test_any_range_gets_the_bytes_that_it_means_or_the_whole_file(server, script, spec):
    stream = server.http()
    response = stream.ask(TARGET, headers={"Range": f"bytes={spec}"})
    got = response.status, response.headers.get("content-range"), response.body
    if (span := meant(spec.replace(" ", ""))) is None:
        assert got == (200, None, CONTENT)
    elif " " in spec and response.status == 200:
        assert response.body == CONTENT
    elif span:
        part = CONTENT[span.start : span.stop]
        assert got == (206, f"bytes {span[0]}-{span[-1]}/{SIZE}", part)
    else:
        assert got == (416, f"bytes */{SIZE}", b"")
    assert stream.ask("/healthz").status == 200
    stream.cut()


def test_a_range_means_nothing_to_head_in_other_units_or_in_an_empty_file(server, script):
    head = server.get(TARGET, "HEAD", {"Range": "bytes=0-1"})
    assert (head.status, head.headers["content-length"]) == (200, str(SIZE))
    assert server.get(TARGET, headers={"Range": "lines=0-1"}).body == CONTENT
    script.write_bytes(b"")
    assert server.get(TARGET, headers={"Range": "bytes=-1"}).status == 200


@pytest.mark.parametrize(
    ("name", "value", "status"),
    [
        ("If-None-Match", "{}", 304),
        ("If-None-Match", '"other", W/{}', 304),
        ("If-None-Match", "*", 304),
        ("If-None-Match", '"other"', 206),
        ("If-Range", "{}", 206),
        ("If-Range", "W/{}", 200),
        ("If-Range", '"other"', 200),
        ("If-Range", "Fri, 01 Jan 2100 00:00:00 GMT", 200),
        ("If-Match", "{}", 206),
        ("If-Match", '"other"', 412),
    ],
)
def test_conditions_are_weighed_before_a_range(server, script, name, value, status):
    tag = server.get(TARGET).headers["etag"]
    response = server.get(TARGET, headers={name: value.format(tag), "Range": "bytes=0-1"})
    assert (response.status, response.headers["etag"]) == (status, tag)


@pytest.mark.parametrize("target", ["/", "/static/index.js", "/games/toy/messages.js"])
def test_a_browser_must_ask_whether_its_copy_is_fresh(server, target):
    headers = server.get(target).headers
    assert headers["cache-control"] == "no-cache"
    assert server.get(target, headers={"If-None-Match": headers["etag"]}).status == 304


def test_a_tag_follows_the_content_and_not_the_date(server, script):
    known = {"If-None-Match": server.get(TARGET).headers["etag"]}
    os.utime(script, (1, 1))
    assert server.get(TARGET, headers=known).status == 304
    script.write_text("new")
    assert server.get(TARGET, headers=known).body == b"new"


@pytest.mark.parametrize(
    ("accepted", "packed"),
    [
        ("gzip", True),
        ("br, GZIP;q=0.5", True),
        ("*", True),
        ("gzip;q=0", False),
        ("*, gzip; q=0.000", False),
        ("gzip;q=0.1, identity", False),
        ("notgzip", False),
    ],
)
def test_a_file_is_compressed_for_those_who_prefer_that(server, script, accepted, packed):
    response = server.get(TARGET, headers={"Accept-Encoding": accepted})
    assert response.headers.get("content-encoding") == ("gzip" if packed else None)
    assert response.headers["content-type"] == "text/javascript"
    assert (gzip.decompress(response.body) if packed else response.body) == CONTENT
    assert (response.headers["etag"] != server.get(TARGET).headers["etag"]) == packed


def test_a_codec_is_not_generated_for_a_request(server, monkeypatch):
    monkeypatch.delattr(assets, "javascript")
    assert b'from "../../static/codec.js"' in server.get("/games/toy/messages.js").body


def test_the_clients_version_changes_with_a_games_file_and_not_with_a_restart(server, script):
    before, again = (assets.Assets(server.api.catalogue).version for _ in range(2))
    script.write_text("new")
    assert before == again != assets.Assets(server.api.catalogue).version


def test_the_build_leaves_no_compressed_copy_behind_its_file():
    packed = {path.with_suffix(""): path.read_bytes() for path in assets.SHELL.glob("*.gz")}
    assert assets.SHELL / "codec.js" in packed
    assert [path for path in packed if gzip.decompress(packed[path]) != path.read_bytes()] == []
