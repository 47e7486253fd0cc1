"""Reads the certificate and key that the settings name."""

from twisted.internet.ssl import CertificateOptions

from gamed.pem import read_identity
from gamed.service.settings import Tls


def read_certificate(tls: Tls | None) -> CertificateOptions | None:
    return CertificateOptions(**read_identity(tls.certificate, tls.key)) if tls else None
