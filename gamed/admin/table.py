"""The table of privileged commands, which the control socket and the console share."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import cache
from inspect import signature
from types import MethodType
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, create_model

from gamed.accounts.roles import Actor, Role
from gamed.validation import validate
from protocols.refusal import Refusal
from storage.write_queue import WriteQueue

F = TypeVar("F", bound=Callable[..., Awaitable[Any]])

_GIVER = {"actor", "reader"}
_STRICTNESS = ConfigDict(extra="forbid", allow_inf_nan=False, str_max_length=10_000)


def open_to(role: Role) -> Callable[[F], F]:
    """Marks a command that players of that role may give. Any other is the operator's alone."""

    def mark(command: F) -> F:
        vars(command)["role"] = role
        return command

    return mark


@dataclass(frozen=True)
class Privileged:
    """A command, and the least role that may give it."""

    run: MethodType
    role: Role

    @property
    def acts(self) -> bool:
        return "actor" in signature(self.run).parameters

    @property
    def arguments(self) -> type[BaseModel]:
        return _arguments_of(self.run.__func__)


class CommandTable:
    """
    Commands by name. Each `do_NAME` of a group is one. One that changes anything takes the `actor`
    first, and makes an entry in the audit log. One whose answer depends on who asks takes the
    `reader` first. The other arguments are checked against their annotations.
    """

    def __init__(self, writes: WriteQueue) -> None:
        self.commands: dict[str, Privileged] = {}
        self._writes = writes

    def add(self, *groups: object) -> None:
        for group in groups:
            for name in dir(group):
                if name.startswith("do_"):
                    run = getattr(group, name)
                    role = getattr(run, "role", Role.OPERATOR)
                    self.commands[name.removeprefix("do_")] = Privileged(run, role)

    def named(self, name: str) -> Privileged:
        if command := self.commands.get(name):
            return command
        raise Refusal("no_command", f"There is no command {name!r:.40}.")

    async def run(self, actor: Actor, name: str, arguments: Mapping[str, Any]) -> Any:
        command = self.named(name)
        if actor.role < command.role:
            raise Refusal("no_rights", f"That is for the role of {command.role}.")
        checked = vars(validate(command.arguments, arguments, name))
        giver = dict.fromkeys(_GIVER & signature(command.run).parameters.keys(), actor)
        answer = await command.run(**giver, **checked)
        if command.acts:
            await self._writes.tried()  # So that a kill cannot undo what was acknowledged.
        return answer


@cache
def _arguments_of(method: Callable[..., Any]) -> type[BaseModel]:
    _, *parameters = signature(method).parameters.values()
    fields: dict[str, Any] = {
        each.name: (each.annotation, ... if each.default is each.empty else each.default)
        for each in parameters
        if each.name not in _GIVER
    }
    return create_model(method.__name__, __config__=_STRICTNESS, **fields)
