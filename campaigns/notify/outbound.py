"""The one client for addresses that users give us. It follows no redirect and logs nothing."""

import socket
import ssl
import threading
from contextlib import closing, suppress
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPConnection, HTTPSConnection
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from campaigns.core.refusal import Refused

TIMEOUT = 10.0  # To connect, and then for the whole exchange.
LONGEST_ANSWER = 4096
GLOBAL_UNICAST = ip_network("2000::/3")
NAT64 = ip_network("64:ff9b::/96")
NOT_PUBLIC = "That address is not on the public internet, and this server allows no other."


@dataclass(frozen=True)
class Answer:
    status: int
    headers: Message
    body: bytes


def is_public(address: str) -> bool:
    """An IPv6 address that wraps an IPv4 one is judged by what is inside."""
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        inner = IPv4Address(ip.packed[-4:]) if ip in NAT64 else ip.ipv4_mapped or ip.sixtofour
        if inner is None and ip not in GLOBAL_UNICAST:
            return False
        ip = inner or ip
    return ip.is_global and not ip.is_multicast


def _connect(host: str, port: int, *, allow_private: bool) -> socket.socket:
    """Look the name up once, and connect to the very addresses that were checked."""
    found = [str(each[4][0]) for each in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
    if not (allow_private or all(map(is_public, found))):
        raise Refused(NOT_PUBLIC)
    *earlier, last = found[:3]
    for address in earlier:
        with suppress(OSError):
            return socket.create_connection((address, port), TIMEOUT)
    return socket.create_connection((last, port), TIMEOUT)


def _hang_up(line: socket.socket) -> None:
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)


def post(url: str, body: bytes, headers: dict[str, str], *, allow_private: bool) -> Answer:
    """Raises `OSError` or `HTTPException` if there is no answer."""
    parts = urlsplit(url)
    secure = parts.scheme == "https"
    http = (HTTPSConnection if secure else HTTPConnection)(parts.netloc)
    http.sock = _connect(http.host, http.port, allow_private=allow_private)
    with closing(http), http.sock.dup() as line:
        # A socket's timeout starts again with each byte, so a trickle would never reach it.
        deadline = threading.Timer(TIMEOUT, _hang_up, [line])
        deadline.start()
        try:
            if secure:
                tls = ssl.create_default_context()
                http.sock = tls.wrap_socket(http.sock, server_hostname=http.host)
            http.request("POST", f"{parts.path}?{parts.query}", body, headers)
            with http.getresponse() as response:
                return Answer(response.status, response.headers, response.read(LONGEST_ANSWER))
        finally:
            deadline.cancel()
