"""The line on which the player types chat, or an answer."""

from collections.abc import Sequence

import urwid

from gamed.terminal.cleaning import clean
from gamed.terminal.drawing import ACCENT
from gamed.terminal.menu import Question, Submenu

MOST_CHARACTERS = 900  # A longer line could pass the size of a message, and end the connection.


class Prompt:
    """Tab goes round its questions, such as the channels that a line could go to."""

    def __init__(self, questions: Sequence[Question]) -> None:
        self.questions = list(questions)
        self.edit = urwid.Edit(wrap="clip")
        self._ask()

    def key_pressed(self, key: str, columns: int) -> None:
        if key == "tab":
            self.questions.append(self.questions.pop(0))
            self._ask()
        elif len(key) > 1 or len(self.edit.edit_text) < MOST_CHARACTERS:
            self.edit.keypress((columns,), key)

    def answer(self) -> Submenu | None:
        return self.questions[0].answered(clean(self.edit.edit_text).strip())

    def _ask(self) -> None:
        self.edit.set_caption((ACCENT, f"{self.questions[0].label}: "))
