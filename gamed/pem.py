"""Reads certificates and keys from PEM files."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from cryptography.hazmat.primitives.serialization import load_pem_private_key
from cryptography.x509 import load_pem_x509_certificates
from OpenSSL.crypto import X509, PKey

from gamed.host import T
from protocols.refusal import Refusal


def read_certificates(path: Path) -> list[X509]:
    certificates = _read(path, load_pem_x509_certificates, "PEM certificate")
    return [X509.from_cryptography(certificate) for certificate in certificates]


def read_identity(certificate: Path, key: Path) -> dict[str, Any]:
    """A certificate with its chain and its key, as arguments for `CertificateOptions`."""
    own, *chain = read_certificates(certificate)
    private = _read(key, lambda pem: load_pem_private_key(pem, None), "unencrypted PEM key")
    if private.public_key() != own.to_cryptography().public_key():
        raise Refusal("bad_file", f"{key} is not the key of {certificate}")
    return {
        "privateKey": PKey.from_cryptography_key(private),  # type: ignore[arg-type]
        "certificate": own,
        "extraCertChain": chain,
    }


def _read(path: Path, parse: Callable[[bytes], T], what: str) -> T:
    try:
        return parse(path.read_bytes())
    except OSError as error:
        raise Refusal("bad_file", f"{path}: {error.strerror}") from None
    except (ValueError, TypeError):
        raise Refusal("bad_file", f"{path}: holds no {what}") from None
