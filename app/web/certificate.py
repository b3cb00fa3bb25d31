"""A self-signed certificate. Browsers give a page the camera only over HTTPS."""

from __future__ import annotations

import ssl
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from app.storage.files import write_whole

DAYS = 820  # iOS refuses more than 825


def tls_context(folder: Path) -> ssl.SSLContext:
    """The certificate is kept, so that each phone warns about it only once."""
    path, context = folder / "phone.pem", ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        if time.time() - path.stat().st_mtime < (DAYS - 5) * 86_400:
            context.load_cert_chain(path)
            return context
    except OSError:
        pass  # missing or damaged
    try:
        write_whole(path, _new_certificate())
        context.load_cert_chain(path)
    except OSError:  # a full or read-only disk must not stop a game
        with tempfile.TemporaryDirectory() as spare:
            write_whole(Path(spare, path.name), _new_certificate())
            context.load_cert_chain(Path(spare, path.name))
    return context


def _new_certificate() -> bytes:
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Titusen")])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=2))
        .not_valid_after(now + timedelta(days=DAYS))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("titusen.local")]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([x509.oid.ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    return key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    ) + certificate.public_bytes(pem)
