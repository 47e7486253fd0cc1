"""The security headers, and the checks on which origins and addresses are answered."""

from twisted.web.server import Request

from protocols.limits.addresses import DEFAULT_PORTS, address_of, forwarded_address
from protocols.refusal import Refusal
from protocols.transport.interfaces import IAccess
from web.headers import header

FOR_PAGES = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self';"
    " media-src 'self'; manifest-src 'self'; connect-src 'self'; base-uri 'none';"
    " form-action 'none'; frame-ancestors 'none'"
)
FOR_PICTURES = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"

_HEADERS = {
    "Content-Security-Policy": FOR_PAGES,
    "X-Content-Type-Options": "nosniff",  # Names in JSON may hold markup.
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "no-referrer",  # Links hold the keys of rooms and teams.
    "Cross-Origin-Opener-Policy": "same-origin",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
    "Vary": "Origin",
}
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Max-Age": "600",
}


def add_headers(request: Request, access: IAccess) -> None:
    for name, value in _HEADERS.items():
        request.setHeader(name, value)
    if request.path.startswith(b"/api/") and (origin := allowed_origin(request, access)):
        request.setHeader("Access-Control-Allow-Origin", origin)


def allowed_origin(request: Request, access: IAccess) -> str:
    """The other site whose page asks, if it may read the answer."""
    origin = header(request, "Origin")
    return origin if access.allows_origin(origin) else ""


def is_preflight(request: Request) -> bool:
    """Whether a browser is asking if another site's page may send a token or a file."""
    asks = request.method == b"OPTIONS" and header(request, "Access-Control-Request-Method")
    return bool(asks) and request.path.startswith(b"/api/")


def answer_preflight(request: Request, access: IAccess) -> None:
    check_origin(request, access)
    request.setResponseCode(204)
    for name, value in _PREFLIGHT.items():
        request.setHeader(name, value)
    request.finish()


def check_origin(request: Request, access: IAccess) -> None:
    """Refuses a page of a site that is not allowed. A client that is no browser has no origin."""
    origin = header(request, "Origin").lower()
    if origin and not (_is_own(request, origin) or access.allows_origin(origin)):
        raise Refusal("allowed_origins", f"Pages of {origin!r:.80} may not connect here.")


def check_own_page(request: Request) -> None:
    """Refuses all but gamed's own pages, even those of allowed origins."""
    origin, site = header(request, "Origin").lower(), header(request, "Sec-Fetch-Site")
    if not (origin and (site == "same-origin" if site else _is_own(request, origin))):
        raise Refusal("allowed_origins", "Only this server's own pages may ask that.")


def client_address(request: Request, access: IAccess) -> str:
    """The peer's, or the one that a trusted proxy passes on."""
    peer = address_of(request.getClientAddress())
    return forwarded_address(peer, header(request, "X-Forwarded-For"), access.trusts)


def check_metrics(request: Request, access: IAccess) -> None:
    """Refuses an address that may not read metrics, and whatever an untrusted proxy passes on."""
    peer, forwarded_for = address_of(request.getClientAddress()), header(request, "X-Forwarded-For")
    address = client_address(request, access)
    if (forwarded_for and not access.trusts(peer)) or not access.shows_metrics_to(address):
        raise Refusal("metrics_addresses", "Metrics are not shown to this address.")


def _is_own(request: Request, origin: str) -> bool:
    scheme, _, site = origin.partition("://")
    port = DEFAULT_PORTS.get(scheme, "")
    return site.removesuffix(port) == header(request, "Host").lower().removesuffix(port)
