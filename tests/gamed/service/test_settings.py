import pytest

from gamed.games.plaza.game import Plaza
from gamed.service.settings import load_settings
from protocols.refusal import Refusal

CLEAN = 'http = "tcp:80"\n\n[limits]\nchat_lines = 9\n\n[games.plaza]\nroom_players = 7\n'


@pytest.fixture
def load(tmp_path):
    def load(content, **flags):
        path = tmp_path / "gamed.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_settings(path, flags, {"plaza": Plaza()})

    return load


def test_the_defaults_listen_on_loopback_alone():
    settings = load_settings(None, {}, {})
    assert settings.http.startswith("tcp:8080:interface=127.0.0.1")
    assert settings.tcp.startswith("tcp:7777:interface=127.0.0.1")


def test_flags_win_over_the_file(load):
    settings = load(CLEAN, http="tcp:81")
    assert (settings.http, settings.limits.chat_lines) == ("tcp:81", 9)
    assert settings.games["plaza"].room_players == 7


def test_the_data_folder_is_the_flags_or_the_files_or_the_environments(load, monkeypatch):
    monkeypatch.setenv("GAMED_DATA", "/variable")
    chosen = load('data = "/file"', data="/flag"), load('data = "/file"'), load("")
    assert [str(settings.data) for settings in chosen] == ["/flag", "/file", "/variable"]
    monkeypatch.setenv("GAMED_DATA", "")
    assert str(load("").data) == "gamed-data"


def test_a_relative_data_folder_is_beside_the_file(load, tmp_path):
    assert load('data = "state"').data == tmp_path / "state"


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\n\n"),
        CLEAN.replace("limits", "Limits").replace("room_players", "ROOM_PLAYERS"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(load, saved):
    assert dict(load(saved)) == dict(load(CLEAN))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("htp = 1", "htp: no such key"),
        ("[limits]\nchat_line = 1", "limits.chat_line: no such key"),
        ("limits.chat_lines = 0", "limits.chat_lines: should be greater than 0, not 0"),
        ("limits.chat_lines = true", "limits.chat_lines: should be a valid integer, not True"),
        ("limits.exempt_addresses = ['::1', 'home']", "limits.exempt_addresses[2]: "),
        ("games.plaza.room_item = 1", "games.plaza.room_item: no such key"),
        ("games.chess.clock = 1", "no game called 'chess'"),
        ("http = 8080", "http: should be a valid string, not 8080"),
        ("tcp = 'a'\nTCP = 'b'", "'TCP' is given twice"),
        ("\n\nhttp = ", "end of document"),
        ("\nhttp = tcp:80\n", "line 2"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        pytest.param("a = " + "[" * 5000, "nested too deeply", id="nesting"),
        pytest.param("http = 0x" + "f" * 5000, "too many digits", id="digits"),
        pytest.param("#" * 2**22, "larger than", id="size"),
    ],
)
def test_a_fault_is_named_with_its_file_on_one_line(load, content, cause):
    with pytest.raises(Refusal) as refused:
        load(content)
    assert "gamed.toml: " in refused.value.detail
    assert cause in refused.value.detail
    assert "\n" not in refused.value.detail
