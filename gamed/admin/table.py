"""The table of privileged commands, which the control socket and the console share."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from inspect import signature
from typing import Any, TypeVar

from gamed.accounts.roles import Actor, Role
from protocols.refusal import Refusal

F = TypeVar("F", bound=Callable[..., Awaitable[Any]])


def open_to(role: Role) -> Callable[[F], F]:
    """Marks a command that players of that role may give. Any other is the operator's alone."""

    def mark(command: F) -> F:
        vars(command)["role"] = role
        return command

    return mark


@dataclass(frozen=True)
class Privileged:
    """A command, and the least role that may give it."""

    run: Callable[..., Awaitable[Any]]
    role: Role

    @property
    def acts(self) -> bool:
        return "actor" in signature(self.run).parameters


class CommandTable:
    """
    Commands by name. Each `do_NAME` of a group is one. One that changes anything takes the `actor`
    first, and makes an entry in the audit log.
    """

    def __init__(self) -> None:
        self.commands: dict[str, Privileged] = {}

    def add(self, *groups: object) -> None:
        for group in groups:
            for name in dir(group):
                if name.startswith("do_"):
                    run = getattr(group, name)
                    role = getattr(run, "role", Role.OPERATOR)
                    self.commands[name.removeprefix("do_")] = Privileged(run, role)

    async def run(self, actor: Actor, name: str, arguments: Mapping[str, Any]) -> Any:
        if (command := self.commands.get(name)) is None:
            raise Refusal("no_command", f"There is no command {name!r:.40}.")
        if actor.role < command.role:
            raise Refusal("no_rights", f"That is for the role of {command.role}.")
        return await command.run(*[actor] * command.acts, **arguments)
