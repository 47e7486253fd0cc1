"""Reads a request's headers."""

from twisted.web.http import Request


def header(request: Request, name: str) -> str:
    """A header's value, with all its lines joined as one list, or empty."""
    return b",".join(request.requestHeaders.getRawHeaders(name.encode(), [])).decode("latin-1")


def bearer_token(request: Request) -> str:
    scheme, _, token = header(request, "Authorization").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""
