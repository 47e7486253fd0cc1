"""Who has had a seat in a room's latest match, and so is named in its recording."""

from dataclasses import dataclass, field

from gamed.host import Json
from gamed.table import Seat


@dataclass
class Cast:
    """
    `people` are players' ids with their names. Of those who have been deleted, the `stale` may
    still be named in the recording so far, and the `erased` are not. A cast is not `whole` if the
    match began in a gamed that kept none.
    """

    people: set[tuple[int, str]] = field(default_factory=set)
    whole: bool = True
    stale: set[int] = field(default_factory=set)
    erased: set[int] = field(default_factory=set)

    def add(self, *seats: Seat) -> None:
        self.people.update((seat.player, seat.name) for seat in seats if seat.player)

    def dump(self) -> Json:
        people = [{"player": p, "name": n} for p, n in sorted(self.people) if p not in self.erased]
        return {"people": people, "whole": self.whole}

    @classmethod
    def load(cls, dump: Json | None) -> "Cast":
        if dump is None:
            return cls(whole=False)
        return cls({(one["player"], one["name"]) for one in dump["people"]}, dump["whole"])
