"""The site's VAPID key, which signs notifications. It is generated on first use."""

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid

from games.notifications.models import SigningKey


def signer() -> Vapid:
    row, _ = SigningKey.objects.get_or_create(pk=1, defaults={"private_pem": _new_pem})
    key = Vapid.from_pem(row.private_pem.encode())
    key.conf["no-strict"] = True  # Otherwise py_vapid refuses a host name that has no dot.
    return key


def public_key() -> str:
    """Return the public key in the form that the browser's `pushManager.subscribe` takes."""
    point = signer().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def _new_pem() -> str:
    key = Vapid()
    key.generate_keys()
    return str(key.private_pem().decode())
