"""A webhook's receiver on loopback, which keeps what it is sent and answers as it is told to."""

import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from standardwebhooks import Webhook

SECRET_PATH = "/hooks/hush-hush"
SECRET_REPLY = b"the receiver's own words"


class Received(NamedTuple):
    path: str
    headers: dict
    body: bytes
    at: float

    @property
    def id(self):
        return self.headers["webhook-id"]

    @property
    def json(self):
        return json.loads(self.body)

    def verified(self, secret):
        return Webhook(secret).verify(self.body, self.headers)


class Receiver(ThreadingHTTPServer):
    """Use it in `with`. Each of `replies` is a status, a status with headers, or a function that
    is given the connection to write to. Once they have run out, it answers 204."""

    def __init__(self, *replies):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.replies, self.received, self.closing = list(replies), [], threading.Event()
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}{SECRET_PATH}"

    def server_bind(self):
        """Unlike HTTPServer, looks up no name."""
        self.socket.bind(self.server_address)
        self.server_port = self.socket.getsockname()[1]

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def hang(self, connection):
        self.closing.wait()

    def trickle(self, connection):
        connection.write(b"HTTP/1.1 200 OK\r\nSlow: ")
        while not self.closing.wait(0.1):
            connection.write(b"z")

    def texts(self):
        return [each.json["data"]["text"] for each in self.received]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body, server = self.rfile.read(int(self.headers["Content-Length"])), self.server
        server.received.append(Received(self.path, dict(self.headers), body, time.monotonic()))
        reply = server.replies.pop(0) if server.replies else 204
        with suppress(OSError):
            if callable(reply):
                reply(self.wfile)
                return
            status, headers = reply if isinstance(reply, tuple) else (reply, {})
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(SECRET_REPLY)

    def log_message(self, *_):
        pass
