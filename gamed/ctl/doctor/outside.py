"""The checks on how a request from outside arrives."""

import time
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_address

from pydantic import TypeAdapter, ValidationError

from gamed.ctl.doctor.certificate import certificate
from gamed.ctl.doctor.findings import Finding, fault, ok, quoted, skipped
from gamed.ctl.doctor.visitor import Address, Answer, NoAnswer, Visitor
from protocols.limits.addresses import UNKNOWN
from web.probe import SECRET_HEADER, Arrival

# What a cheat might claim. These addresses are reserved for examples, and nothing is sent to them.
FORGED = "192.0.2.1", "192.0.2.2"

_SET_FORWARDED_FOR = "In nginx: proxy_set_header X-Forwarded-For $remote_addr;"


def through(visitor: Visitor, secret: str, is_named: bool) -> Iterator[tuple[str, Finding]]:
    """Unless it `is_named`, the visitor's address is the daemon's own listener."""
    site = visitor.address
    try:
        answer = visitor.get("probe", {SECRET_HEADER: secret, "X-Forwarded-For": ", ".join(FORGED)})
        arrival = TypeAdapter(Arrival).validate_json(answer.body)
    except NoAnswer as error:
        mend = "See that the name, the port, the firewall and the proxy are right."
        mend = mend if is_named else "Try again with the site's URL."
        yield "site", fault(f"{site} gives no answer: {quoted(error)}.", mend)
        return
    except ValidationError:
        yield "site", _elsewhere(site, answer)
        return
    yield "site", ok(f"{site} leads to this gamed.")
    if is_named:
        yield "address", _address(arrival, answer)
        yield "host", _host(arrival, site)
        yield "scheme", _scheme(arrival, site)
    else:
        yield "address", skipped("Give the site's URL to check the proxy's headers.")
    yield "websocket", _websocket(visitor)
    if site.scheme == "https":
        yield "certificate", certificate(visitor, time.time(), is_named)


def _elsewhere(site: Address, answer: Answer) -> Finding:
    if answer.location:
        target = quoted(answer.location.removesuffix("probe"))
        return fault(f"{site} redirects to {target}", "Give the address that players end up at.")
    if answer.status in (502, 503, 504):
        return fault(
            f"{site} answers {answer.status}.",
            "See that the proxy passes requests to where gamed listens.",
        )
    return fault(
        f"{site} answers {answer.status}, but not as this gamed would.",
        "See that the URL has the site's whole path, and that the proxy leads to this daemon.",
    )


def _address(arrival: Arrival, answer: Answer) -> Finding:
    peer, last_hop = quoted(arrival.peer), arrival.forwarded_for.rpartition(",")[2].strip()
    if arrival.address == FORGED[0]:
        return fault(
            "A player can claim any address.", "Name only your proxies in access.trusted_proxies."
        )
    if last_hop not in ("", FORGED[-1]):
        if not arrival.trusted:
            return fault(
                f"The proxy is not trusted, so all players count as {peer}.",
                f'Add "{peer}" to access.trusted_proxies, and reload gamed.',
            )
        if arrival.address == UNKNOWN:
            return fault(
                f"The proxy passes on {quoted(last_hop)} as an address.", _SET_FORWARDED_FOR
            )
        return ok(f"The proxy passes on this client's address, {quoted(last_hop)}, and is trusted.")
    if arrival.peer_port == answer.own_port or (_is_public(peer) and not arrival.trusted):
        return ok(f"gamed sees this client's address itself, {peer}.")
    return fault(f"What stands at {peer} does not pass on players' addresses.", _SET_FORWARDED_FOR)


def _host(arrival: Arrival, site: Address) -> Finding:
    if arrival.host.lower() == site.authority:
        return ok("The Host header arrives unchanged.")
    return fault(
        f"The Host header arrives as {quoted(arrival.host)}, so gamed's own pages look foreign.",
        "In nginx: proxy_set_header Host $http_host;",
    )


def _scheme(arrival: Arrival, site: Address) -> Finding:
    """gamed learns it from a browser's `Origin`, and reads no `X-Forwarded-Proto`."""
    if arrival.origin != site.origin:
        return fault(
            f"The Origin header, which gives the scheme, arrives as '{quoted(arrival.origin)}'.",
            "Have the proxy pass it on unchanged.",
        )
    if site.scheme == "http" and not _is_loopback(site.host):
        return fault("Passwords and keys travel unencrypted.", "Serve the site over https.")
    return ok(f"gamed learns that the site is on {site.scheme}.")


def _websocket(visitor: Visitor) -> Finding:
    try:
        status = visitor.open_websocket()
    except NoAnswer as error:
        return fault(f"A WebSocket fails: {quoted(error)}.", "Have the proxy carry WebSockets.")
    if status == 101:
        return ok("A WebSocket opens, and answers a ping.")
    return fault(
        f"A WebSocket is refused with {status}, so nobody can play.",
        "Have the proxy pass on the Host and Origin headers unchanged."
        if status == 403
        else "Have the proxy use HTTP/1.1, and pass on the Upgrade and Connection headers.",
    )


def _is_public(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_global
    return False


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"
