"""Sends one message to its push service, encrypted for the browser and signed by the site."""

import hashlib
import json
import time
from dataclasses import asdict
from datetime import timedelta

import aiohttp
from django.utils.http import parse_http_date_safe
from pywebpush import WebPusher
from yarl import URL

from games.notifications.outbox import PushMessage, Reply

TIMEOUT_SECONDS = 10  # This covers the whole request, and must be shorter than a lease.
_SIGNED_FOR = 12 * 60 * 60
_REUSED_FOR = 2 * 60 * 60  # Apple asks for a new token at most once an hour.

_tokens: dict[tuple[str, str, bytes], tuple[float, dict[str, str]]] = {}


async def send(push: PushMessage) -> Reply:
    """Encrypt with pywebpush, but post with aiohttp, because pywebpush would follow redirects."""
    subscription, notification = push.subscription, push.notification
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    pusher = WebPusher({"endpoint": subscription.endpoint, "keys": keys})
    body = pusher.encode(json.dumps(asdict(notification), ensure_ascii=False).encode())["body"]
    topic = hashlib.sha256(f"{notification.tag} {subscription.auth}".encode()).hexdigest()[:32]
    headers = {
        **_authorization(push),
        "Content-Encoding": "aes128gcm",
        "TTL": str(int(push.ttl.total_seconds())),
        "Urgency": "high",
        # A message replaces an undelivered one with the same topic. The topic is hashed, because
        # anyone who has the game's ID can open the game.
        "Topic": topic,
    }
    url = URL(subscription.endpoint, encoded=True)
    timeout = aiohttp.ClientTimeout(total=TIMEOUT_SECONDS)
    try:
        async with aiohttp.request(
            "POST", url, data=body, headers=headers, timeout=timeout, allow_redirects=False
        ) as response:
            return Reply(
                response.status, _parse_retry_after(response.headers.get("Retry-After", ""))
            )
    except (aiohttp.ClientError, TimeoutError):
        return Reply(None)


def _authorization(push: PushMessage) -> dict[str, str]:
    now, key = time.time(), (push.service, push.subscription.site, push.signer.public_pem())
    for stale in [each for each, (at, _) in _tokens.items() if abs(now - at) > _REUSED_FOR]:
        del _tokens[stale]
    if key not in _tokens:
        # Apple refuses a sender whose host does not exist, so we give the site's own.
        claims = {"aud": push.service, "sub": f"https://{push.subscription.site}"}
        _tokens[key] = now, push.signer.sign({**claims, "exp": int(now) + _SIGNED_FOR})
    return _tokens[key][1]


def _parse_retry_after(text: str) -> timedelta:
    """Parse a Retry-After header, which is a number of seconds or a date."""
    if text.isdecimal():
        return timedelta(seconds=int(text[:10]))
    until = parse_http_date_safe(text)
    return timedelta(seconds=max(until - time.time(), 0) if until else 0)
