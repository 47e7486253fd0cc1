# ruff: noqa: RUF001
import pytest

from gamed.words import WordList, read_words
from protocols.refusal import Refusal

WORDS = WordList(["ass", "Twit*", "*head", "go away", "дурак", "笨蛋", "slob", "🖕", "$nob"])


@pytest.mark.parametrize(
    "text",
    [
        *("ASS", "you ass!", "@ass", "ass99", "x_ass_x", "BigAss", "àśś", "a$$", "a55", "ａｓｓ"),
        *("\u0430ss", "\u0410SS", "a\u200bs\u00ads", "a\u3164ss", "ᴀꜱꜱ", "𝐚𝐬𝐬", "sIob", "s1øb"),
        *(
            "twits",
            "TW1T",
            "blockhead",
            "Go,  away",
            "ДУРАК",
            "дyрaк",
            "你是笨蛋吗",
            "hi🖕🏽",
            "snob",
        ),
    ],
)
def test_a_listed_word_is_found_however_it_is_dressed(text):
    assert WORDS.holds(text)


@pytest.mark.parametrize(
    "text", ["class", "assassin", "as s", "nitwit", "header", "ago away", "455", "nob", "笨", ""]
)
def test_a_word_that_only_holds_one_is_let_through(text):
    assert not WORDS.holds(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_file_is_read_as_people_save_it(tmp_path, encoding):
    text = '# rude\r\n\r\n  Bête \r\n"twit*",go away;;\tslob  # lazy\r\n'
    (path := tmp_path / "words.txt").write_bytes(text.encode(encoding))
    words = read_words(path)
    assert all(map(words.holds, ["bete", "twits", "go away", "slob"]))
    assert not any(map(words.holds, ["rude", "lazy", "go"]))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"ok\n*", r"line 2: '\*' needs at least two letters"),
        (b"sh**", "line 1: .* several stars"),
        (b"word " * 20, "its own line"),
        (b"b\xeate", "save it as UTF-8"),
    ],
)
def test_a_file_that_would_be_misread_is_refused(tmp_path, content, cause):
    (path := tmp_path / "words.txt").write_bytes(content)
    with pytest.raises(Refusal, match=cause):
        read_words(path)
