"""A relay on loopback between a browser and a site, which can misbehave as networks do."""

import contextlib
import socket
import threading


class BadNetwork:
    def __init__(self, site):
        self._site_port = site.port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.blocks_websockets = False
        self.bytes_to_browser = 0
        self._flowing = threading.Event()
        self._flowing.set()
        self._era = 0
        self._sockets = []

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *error):
        self.resume()
        for each in [self._listener, *self._sockets]:
            self._close(each)

    def hold(self):
        """Latency without end: nothing is lost, and nothing arrives until `resume`."""
        self._flowing.clear()

    def resume(self):
        self._flowing.set()

    def silence_open_websockets(self):
        """They swallow everything from now on and never close, as after a change of cell."""
        self._era += 1

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                browser, _ = self._listener.accept()
                threading.Thread(target=self._relay, args=[browser], daemon=True).start()

    def _relay(self, browser):
        self._sockets.append(browser)
        with contextlib.suppress(OSError):
            is_websocket = browser.recv(8, socket.MSG_PEEK) == b"GET /ws/"
            if not (is_websocket and self.blocks_websockets):
                site = socket.create_connection(("127.0.0.1", self._site_port))
                self._sockets.append(site)
                era = self._era if is_websocket else None
                threading.Thread(target=self._pump, args=[browser, site, era], daemon=True).start()
                self._pump(site, browser, era, count=True)
                return
        self._close(browser)

    def _pump(self, source, sink, era, count=False):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                self._flowing.wait()
                if era in (None, self._era):
                    self.bytes_to_browser += len(data) * count
                    sink.sendall(data)
        if era in (None, self._era):
            self._close(sink)

    @staticmethod
    def _close(connection):
        with contextlib.suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)
        connection.close()
