"""What a message or a part means: its docstring, as the manual and the generated types give it."""

_FILLER = "mypyc filler docstring"  # A compiled class has lost its own.


def meaning(cls: type) -> str:
    """On one line, and empty if nobody has written any."""
    text = " ".join((cls.__doc__ or "").split())
    made_up = text == _FILLER or text.startswith(f"{cls.__name__}(")  # As a dataclass does.
    return "" if made_up else text
