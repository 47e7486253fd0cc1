"""A room's options, as the player types them."""

import shlex
from collections.abc import Callable, Mapping

from gamed.terminal.menu import Question
from gamed.terminal.session import Session
from protocols.lobby import Option
from protocols.vocabulary import Command


def listed(values: Mapping[str, str]) -> list[Option]:
    return [Option(*pair) for pair in values.items()]


def asking_options(session: Session, command: Callable[[list[Option]], Command]) -> Question:
    def answered(typed: str) -> None:
        try:
            values = dict(word.split("=", 1) for word in shlex.split(typed))
        except ValueError:
            session.chat.note("Options are written like seconds=60, with spaces between.")
        else:
            session.send(command(listed(values)))

    return Question("Options, if any, as KEY=VALUE", answered)
