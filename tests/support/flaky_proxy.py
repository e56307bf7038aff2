"""A proxy on loopback that a test can cut, turn into a 502, or make show another build."""

import select
import socket
import socketserver
import threading
from contextlib import suppress

BAD_GATEWAY = (
    b"HTTP/1.1 502 Bad Gateway\r\nContent-Type: text/html\r\nContent-Length: 11\r\n"
    b"Connection: close\r\n\r\nBad Gateway"
)


class FlakyProxy(socketserver.ThreadingTCPServer):
    """`state` is "up", "down" or "502". `asked` has the first line of every request."""

    daemon_threads = True

    def __init__(self, server_port):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.server_port, self.port = server_port, self.server_address[1]
        self.state, self.asked, self.renamed = "up", [], None

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.state = "down"
        self.shutdown()
        self.server_close()

    def show_build(self, real, shown):
        """Make the server look upgraded. The two names must be of one length."""
        self.renamed = (real.encode(), shown.encode())

    def was_asked(self, text):
        return any(text in line for line in self.asked)


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        address = ("127.0.0.1", self.server.server_port)
        with suppress(OSError), socket.create_connection(address) as upstream:
            self.has_relayed = False
            while self._relay(upstream):
                pass

    def _relay(self, upstream):
        proxy, browser = self.server, self.request
        ready, _, _ = select.select([browser, upstream], [], [], 0.1)
        if not ready:
            return proxy.state == "up" or not self.has_relayed
        data = ready[0].recv(1 << 20)
        if ready[0] is browser and data:
            proxy.asked.append(data.partition(b"\r\n")[0].decode("latin-1"))
            if proxy.state == "502":
                browser.sendall(BAD_GATEWAY)
        if not data or proxy.state != "up":
            return False
        self.has_relayed = True
        if proxy.renamed and ready[0] is upstream:
            data = data.replace(*proxy.renamed)
        elif proxy.renamed:
            # The build can be renamed only in an answer that is whole and not compressed.
            data = data.replace(b"Accept-Encoding:", b"X-A:").replace(b"If-None-Match:", b"X-B:")
            data = data.replace(*reversed(proxy.renamed))
        (upstream if ready[0] is browser else browser).sendall(data)
        return True
