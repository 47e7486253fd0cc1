"""The kinds of argument that several privileged commands take."""

from typing import Annotated

from pydantic import Field

from gamed.text import checked_note

REASON_CHARACTERS = 500

Id = Annotated[int, Field(ge=1, le=2**53)]
Name = Annotated[str, Field(max_length=200)]
Reason = Annotated[str, Field(max_length=REASON_CHARACTERS)]
Seconds = Annotated[int, Field(ge=1, le=10**11)] | None  # None is for no end.


def checked_reason(text: str) -> str:
    return checked_note(text, REASON_CHARACTERS)
