"""Reads the certificate and key that the settings name."""

from collections.abc import Callable
from pathlib import Path

from cryptography.hazmat.primitives.serialization import load_pem_private_key
from cryptography.x509 import load_pem_x509_certificates
from OpenSSL.crypto import X509, PKey
from twisted.internet.ssl import CertificateOptions

from gamed.host import T
from gamed.service.settings import Tls
from protocols.refusal import Refusal


def read_certificate(tls: Tls | None) -> CertificateOptions | None:
    if tls is None:
        return None
    own, *chain = _read(tls.certificate, load_pem_x509_certificates, "PEM certificate")
    key = _read(tls.key, lambda pem: load_pem_private_key(pem, None), "unencrypted PEM key")
    if key.public_key() != own.public_key():
        raise Refusal("bad_file", f"{tls.key} is not the key of {tls.certificate}")
    return CertificateOptions(
        PKey.from_cryptography_key(key),  # type: ignore[arg-type]
        X509.from_cryptography(own),
        extraCertChain=[X509.from_cryptography(link) for link in chain],
    )


def _read(path: Path, parse: Callable[[bytes], T], what: str) -> T:
    try:
        return parse(path.read_bytes())
    except OSError as error:
        raise Refusal("bad_file", f"{path}: {error.strerror}") from None
    except (ValueError, TypeError):
        raise Refusal("bad_file", f"{path}: holds no {what}") from None
