"""The check on the certificate that a site presents."""

from datetime import UTC, datetime, timedelta

from cryptography import x509

from gamed.ctl.doctor.findings import Finding, fault, ok, quoted, warning
from gamed.ctl.doctor.visitor import NoAnswer, Visitor

SHORT_NOTICE = timedelta(days=14)
LAST_PART = 0.2  # Of its life. A certificate that lasts a week is meant to be renewed late.

_RENEW = "Renew it, and reload whatever serves it."
_WRONG_NAME = 62, 64  # OpenSSL's codes, for a host name and for an IP address.
_NO_ISSUER = 2, 20, 21


def certificate(visitor: Visitor, now: float, is_named: bool) -> Finding:
    """Unless it `is_named`, the visitor's address is not the one that players use."""
    try:
        own = x509.load_der_x509_certificate(visitor.certificate())
        distrust = visitor.distrust() if is_named else None
    except (NoAnswer, ValueError) as error:
        return fault(f"It cannot be read: {quoted(error)}.", "See what serves TLS there.")
    begins, ends = own.not_valid_before_utc, own.not_valid_after_utc
    if (left := ends - datetime.fromtimestamp(now, UTC)) <= timedelta(0):
        return fault(f"It ran out on {ends:%Y-%m-%d}.", _RENEW)
    if distrust and distrust.verify_code in _WRONG_NAME:
        return fault(f"It is not for {visitor.address.host}.", "Get one that has this name.")
    if distrust and distrust.verify_code in _NO_ISSUER:
        return fault(
            "Its chain leads to no known authority.",
            "Serve the whole chain (fullchain.pem). For an authority of your own, give --ca.",
        )
    if distrust:
        return fault(
            f"It is not trusted: {distrust.verify_message}.",
            "Get one from a public authority. For an authority of your own, give --ca.",
        )
    found = (
        f"It has {left.days} days left" if left.days > 1 else f"It ends {ends:%Y-%m-%d %H:%M} UTC"
    )
    if left < min(SHORT_NOTICE, LAST_PART * (ends - begins)):
        return warning(f"{found}.", _RENEW)
    rest = (
        "its name and chain are right" if is_named else "give the URL to check its name and chain"
    )
    return ok(f"{found}; {rest}.")
