"""The exception for a request that is turned down."""

DETAIL_CHARACTERS = 1000


class Refusal(Exception):
    """
    A request that was turned down and changed nothing.

    `reason` is a stable code for programs: where a limit was passed, the name of its setting.
    `detail` is a sentence for people. It may quote a client, so it is cut to fit in a message.
    """

    def __init__(self, reason: str, detail: str) -> None:
        if len(detail) > DETAIL_CHARACTERS:
            detail = detail[: DETAIL_CHARACTERS - 3] + "..."
        super().__init__(detail)
        self.reason = reason
        self.detail = detail

    def __reduce__(self) -> tuple[type, tuple[str, str]]:
        return Refusal, (self.reason, self.detail)
