"""Stands in for Docker's name server, which answers `web` with every web container's address."""

import socket
import socketserver
import struct
import threading
from contextlib import contextmanager

_A = b"\x00\x01"


@contextmanager
def name_server(addresses):
    """Yields its own address. `addresses` is called for each question."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            query, channel = self.request
            question = query[12 : query.index(0, 12) + 5]
            found = addresses() if question[-4:-2] == _A else []
            head = query[:2] + struct.pack(">5H", 0x8580, 1, len(found), 0, 0)
            record = struct.pack(">3HIH", 0xC00C, 1, 1, 0, 4)
            answers = b"".join(record + socket.inet_aton(address) for address in found)
            channel.sendto(head + question + answers, self.client_address)

    with socketserver.UDPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()
