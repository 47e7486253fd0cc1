"""Calls from one node to the services of another, which begin there in the order made."""

import io
from collections.abc import Awaitable, Callable
from functools import partial
from inspect import isawaitable
from itertools import count
from typing import Any, TypeVar

from pydantic_core import PydanticSerializationError
from twisted.internet.defer import Deferred, fail
from twisted.logger import Logger

from gamed.cluster.mesh.links import Links
from gamed.cluster.mesh.signatures import signature_of
from gamed.persistence.health import cannot_save
from protocols.cluster import Call, Kind, Refused
from protocols.limits.budget import NOBODY, Budget, Payer
from protocols.refusal import Refusal
from protocols.schema import layout, packer
from storage.database import DatabaseClosed, Unavailable

T = TypeVar("T")
Method = Callable[..., Any]

UNREACHABLE = "busy"

_log = Logger()


def unreachable() -> Refusal:
    return Refusal(UNREACHABLE, "Part of the server is out of reach. Try again soon.")


class Calls:
    """
    A service is a class, whose methods' annotations say what crosses. A call is made at its payer's
    cost, and is refused as `unreachable` if its link is down or breaks. While one begins, `caller`
    is the run that made it.
    """

    def __init__(self, links: Links, budget: Budget) -> None:
        self.caller = 0
        self.viewers: object = None
        self._links = links
        self._budget = budget
        self._services: dict[str, tuple[type, Callable[[int], object]]] = {}
        self._pending: dict[int, dict[int, tuple[Method, Deferred[Any]]]] = {}
        self._numbers = count(1)
        links.receivers[Kind.CALL] = self._called
        links.receivers[Kind.ANSWER] = self._answered
        links.receivers[Kind.REFUSAL] = self._refused
        links.lost.append(self._give_up)

    def offer(self, *services: object) -> None:
        for service in services:
            self.offer_each(type(service), partial(lambda one, _: one, service))

    def ration(self, *services: object) -> None:
        """Offers those that strangers ask for, who must be within their budgets here too."""

        def checked(service: object, _: int) -> object:
            self._budget.check(self._budget.payer)
            return service

        for service in services:
            self.offer_each(type(service), partial(checked, service))

    def offer_each(self, kind: type, find: Callable[[int], object]) -> None:
        """`find` gives the subject that has a number. It may give None, or raise `Refusal`."""
        self._services[kind.__name__] = kind, find

    def withdraw(self, *kinds: type) -> None:
        for kind in kinds:
            self._services.pop(kind.__name__, None)

    def far(self, kind: type[T], run: int, subject: int = 0) -> T:
        """What stands in here for that service there. Give its arguments by position."""
        proxy: Any = _Proxy(self, kind, run, subject)
        return proxy  # type: ignore[no-any-return]

    def tell(self, run: int, subject: int, kind: type, name: str, *args: object) -> None:
        if (link := self._links.to(run)).up:
            link.put(Kind.CALL, 0, self._encoded(subject, kind, name, args))

    def ask(self, run: int, subject: int, kind: type, name: str, *args: object) -> Deferred[Any]:
        if not (link := self._links.to(run)).up:
            return fail(unreachable())
        try:
            body = self._encoded(subject, kind, name, args)
        except PydanticSerializationError:
            return fail(Refusal("malformed", "That holds text which is not valid Unicode."))
        answer: Deferred[Any] = Deferred()
        number = next(self._numbers)
        self._pending.setdefault(run, {})[number] = getattr(kind, name), answer
        link.put(Kind.CALL, number, body)
        return answer

    def _encoded(self, subject: int, kind: type, name: str, args: tuple[object, ...]) -> bytes:
        signature = signature_of(getattr(kind, name))
        whole = *args, *signature.defaults[len(args) :]
        head = packer(layout(Call)).pack(Call(kind.__name__, subject, name, *self._budget.payer))
        return head + signature.arguments.dump_json(whole, context=self.viewers, warnings=False)

    def _called(self, sender: int, number: int, body: bytes) -> None:
        call = layout(Call).parse_stream(stream := io.BytesIO(body))
        payer = Payer(call.subnet, call.player, call.exempt)
        self.caller = sender
        serving = self._answer(sender, number, call, stream.read())
        Deferred.fromCoroutine(self._budget.follow(NOBODY if payer == NOBODY else payer, serving))

    async def _answer(self, sender: int, number: int, call: Call, arguments: bytes) -> None:
        link = self._links.to(sender)
        try:
            kind, body = Kind.ANSWER, await self._serve(call, arguments, wanted=bool(number))
        except Exception as error:
            refusal = _as_refusal(error, call)
            kind, body = (
                Kind.REFUSAL,
                layout(Refused).build(Refused(refusal.reason, refusal.detail)),
            )
        if number:
            link.put(kind, number, body)

    async def _serve(self, call: Call, arguments: bytes, wanted: bool) -> bytes:
        kind, find = self._services.get(call.service, (None, None))
        if not (find and hasattr(kind, call.method)) or (subject := find(call.subject)) is None:
            raise unreachable()
        signature = signature_of(getattr(kind, call.method))
        given = signature.arguments.validate_json(arguments, context=self.viewers)
        answer = getattr(subject, call.method)(*given)
        if isawaitable(answer):
            answer = await answer
        return signature.answer.dump_json((answer,), warnings=False) if wanted else b""

    def _answered(self, sender: int, number: int, body: bytes) -> None:
        if waiting := self._pending.get(sender, {}).pop(number, None):
            method, answer = waiting
            answer.callback(signature_of(method).answer.validate_json(body)[0])

    def _refused(self, sender: int, number: int, body: bytes) -> None:
        if waiting := self._pending.get(sender, {}).pop(number, None):
            refused = layout(Refused).parse(body)
            waiting[1].errback(Refusal(refused.reason, refused.detail))

    def _give_up(self, run: int) -> None:
        for _, answer in self._pending.pop(run, {}).values():
            answer.errback(unreachable())


class _Proxy:
    def __init__(self, calls: Calls, kind: type, run: int, subject: int) -> None:
        self._calls = calls
        self._address = run, subject, kind

    def __getattr__(self, name: str) -> Callable[..., Awaitable[Any] | None]:
        one_way = signature_of(getattr(self._address[-1], name)).one_way
        return partial(self._calls.tell if one_way else self._calls.ask, *self._address, name)


def _as_refusal(error: Exception, call: Call) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, Unavailable | DatabaseClosed):
        return cannot_save()
    _log.failure("A call of {service}.{method} failed", service=call.service, method=call.method)
    return Refusal("server_failed", "Something went wrong on the server.")
