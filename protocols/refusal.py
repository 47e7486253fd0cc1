class Refusal(Exception):
    """
    A request that was turned down and changed nothing.

    `reason` is a stable code for programs: where a limit was passed, the name of its setting.
    `detail` is a sentence for people.
    """

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(detail)
        self.reason = reason
        self.detail = detail
