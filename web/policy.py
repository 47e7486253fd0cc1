"""What a browser may do with our pages, and whose requests are answered."""

from twisted.web.server import Request

from protocols.addresses import address_of, forwarded_address
from protocols.interfaces import IAccess
from protocols.refusal import Refusal

FOR_PAGES = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self';"
    " media-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none';"
    " frame-ancestors 'none'"
)
FOR_PICTURES = "default-src 'none'; style-src 'unsafe-inline'; sandbox"

_HEADERS = {
    "Content-Security-Policy": FOR_PAGES,
    "X-Content-Type-Options": "nosniff",  # Names in JSON may hold markup.
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "no-referrer",  # Links hold the keys of rooms and teams.
    "Cross-Origin-Opener-Policy": "same-origin",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
    "Vary": "Origin",
}


def add_headers(request: Request, access: IAccess) -> None:
    for name, value in _HEADERS.items():
        request.setHeader(name, value)
    origin = _header(request, "Origin")
    if origin and request.path.startswith(b"/api/") and access.allows_origin(origin):
        request.setHeader("Access-Control-Allow-Origin", origin)


def check_origin(request: Request, access: IAccess) -> None:
    """A client that is no browser sends none."""
    origin = _header(request, "Origin").lower()
    own = origin.partition("://")[2] == _header(request, "Host").lower()
    if origin and not (own or access.allows_origin(origin)):
        raise Refusal("allowed_origins", f"Pages of {origin!r:.80} may not connect here.")


def check_metrics(request: Request, access: IAccess) -> None:
    """What has come through a proxy that is not trusted is from nobody known."""
    peer, forwarded_for = (
        address_of(request.getClientAddress()),
        _header(request, "X-Forwarded-For"),
    )
    address = forwarded_address(peer, forwarded_for, access.trusts)
    if (forwarded_for and not access.trusts(peer)) or not access.shows_metrics_to(address):
        raise Refusal("metrics_addresses", "Metrics are not shown to this address.")


def _header(request: Request, name: str) -> str:
    return b",".join(request.requestHeaders.getRawHeaders(name.encode(), [])).decode("latin-1")
