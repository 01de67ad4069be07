"""A push service on loopback, and the browser behind each of its endpoints.

It checks signatures (RFC 8292) and decrypts (RFC 8291) without the site's libraries.
"""

import json
import os
import re
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from django.utils.http import urlsafe_base64_decode as decode
from django.utils.http import urlsafe_base64_encode as encode

from tests.harness.waiting import wait_for

HANG = "hang"


def public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def derive(secret, salt, purpose, length):
    return HKDF(hashes.SHA256(), length, salt, purpose).derive(secret)


@dataclass
class Push:
    note: dict
    headers: dict
    signed_by: str
    at: float


class Mailbox:
    """`answers` are given in turn, each a status, a status with headers, or HANG. Then 201."""

    def __init__(self, endpoint, answers=()):
        self.answers, self.pushes = list(answers), []
        self._key, self._secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        self._point = self._key.public_key().public_bytes(*form)
        self.fields = {
            "endpoint": endpoint,
            "p256dh": encode(self._point),
            "auth": encode(self._secret),
        }

    def decrypt(self, body):
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), public_key(sender))
        seed = derive(shared, self._secret, b"WebPush: info\0" + self._point + sender, 32)
        key = derive(seed, salt, b"Content-Encoding: aes128gcm\0", 16)
        nonce = derive(seed, salt, b"Content-Encoding: nonce\0", 12)
        return json.loads(
            AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2")
        )

    def await_pushes(self, count):
        wait_for(lambda: len(self.pushes) >= count, f"{count} pushes")
        return self.pushes

    @property
    def titles(self):
        return [push.note["title"] for push in self.pushes]


class PushService:
    def __init__(self):
        self._mailboxes, self._closing, self.faults = {}, threading.Event(), []
        handler = type("Handler", (_Handler,), {"service": self})
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02]).start()
        return self

    def __exit__(self, *error):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()
        assert self.faults == []

    def mailbox(self, *answers):
        path = f"/push/{len(self._mailboxes)}:a%2Fb"
        self._mailboxes[path] = Mailbox(self.url + path, answers)
        return self._mailboxes[path]

    def take(self, path, headers, body):
        mailbox = self._mailboxes[path]
        assert headers["Content-Encoding"] == "aes128gcm"
        assert int(headers["TTL"]) > 0
        assert len(body) <= 4096
        signed_by = self._verify(headers["Authorization"])
        answer = mailbox.answers.pop(0) if mailbox.answers else 201
        mailbox.pushes.append(Push(mailbox.decrypt(body), dict(headers), signed_by, time.time()))
        if answer == HANG:
            self._closing.wait()
            return None
        return answer if isinstance(answer, tuple) else (answer, {})

    def _verify(self, authorization):
        token, key = re.fullmatch(r"vapid t=([\w.-]+), ?k=([\w-]+)", authorization).groups()
        signed, _, signature = token.rpartition(".")
        halves = (int.from_bytes(half) for half in (decode(signature)[:32], decode(signature)[32:]))
        der = utils.encode_dss_signature(*halves)
        public_key(decode(key)).verify(der, signed.encode(), ec.ECDSA(hashes.SHA256()))
        header, claims = (json.loads(decode(part)) for part in signed.split("."))
        assert (header["alg"], claims["aud"]) == ("ES256", self.url)
        assert 0 < claims["exp"] - time.time() <= 24 * 60 * 60
        assert claims["sub"].startswith(("https://", "mailto:"))
        return key


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        try:
            body = self.rfile.read(int(self.headers["Content-Length"]))
            answer = self.service.take(self.path, self.headers, body)
        except Exception as fault:
            self.service.faults.append(repr(fault))
            answer = 400, {}
        if answer:
            self.send_response(answer[0])
            for name, value in {**answer[1], "Content-Length": "0"}.items():
                self.send_header(name, value)
            self.end_headers()

    def do_GET(self):
        self.service.faults.append(f"GET {self.path}")

    def log_message(self, *parts):
        pass
