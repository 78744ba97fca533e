"""Stand-ins for Discord and a mail server, on loopback."""

import json
import threading
from contextlib import contextmanager
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler
from socketserver import StreamRequestHandler, TCPServer


class Discord(BaseHTTPRequestHandler):
    """Each of the server's `answers` is a status, headers and a body. After them, all is well."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.received.append((self.path, body))
        status, headers, answer = (self.server.answers or [(200, {}, {})]).pop(0)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *args):
        pass


class Mail(StreamRequestHandler):
    """Each of the server's `answers` is its reply to one recipient."""

    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            verb, reply = line[:4].upper(), "250 ok"
            if verb == b"RCPT" and self.server.answers:
                reply = self.server.answers.pop(0)
            elif verb == b"DATA":
                self.wfile.write(b"354 go on\r\n")
                letter = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.received.append(message_from_bytes(letter, policy=policy.default))
            self.wfile.write(f"{reply}\r\n".encode())


@contextmanager
def serving(handler, tls=None):
    with TCPServer(("127.0.0.1", 0), handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.received, server.answers, server.port = [], [], server.server_address[1]
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()
