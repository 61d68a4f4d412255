#!/usr/bin/env python3
"""The HTTP service that cart.puml describes, on loopback.

    CART_TOKEN=TOKEN service.py PORT [--bug]

Each request needs the token, and a cookie names the cart. With --bug, the capacity is off by one.
"""

import json
import os
import secrets
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

CAPACITY = 99 if "--bug" in sys.argv else 100
counts: dict[str, int] = {}


class CartHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def send_reply(self, status: HTTPStatus, body: str = "", cookie: str = "") -> None:
        self.send_response_only(status)
        self.send_header("Content-Length", str(len(body)))
        if cookie:
            self.send_header("Set-Cookie", f"session={cookie}; Path=/")
        self.end_headers()
        self.wfile.write(body.encode())

    def serve_cart(self, session: str, body: bytes) -> None:
        if self.command == "DELETE":
            counts[session] = 0
            self.send_reply(HTTPStatus.NO_CONTENT)
            return
        count = counts[session] + (json.loads(body)["count"] if self.command == "POST" else 0)
        if count > CAPACITY:
            self.send_reply(HTTPStatus.CONFLICT)
            return
        counts[session] = count
        self.send_reply(HTTPStatus.OK, json.dumps({"count": count}))

    def serve_request(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        session = self.headers.get("Cookie", "").removeprefix("session=")
        if self.headers.get("Authorization") != f"Bearer {os.environ['CART_TOKEN']}":
            self.send_reply(HTTPStatus.UNAUTHORIZED)
        elif (self.command, self.path) == ("POST", "/session"):
            session = secrets.token_hex()
            counts[session] = 0
            self.send_reply(HTTPStatus.NO_CONTENT, cookie=session)
        elif session not in counts:
            self.send_reply(HTTPStatus.FORBIDDEN)
        elif (self.command, self.path) == ("DELETE", "/session"):
            del counts[session]
            self.send_reply(HTTPStatus.NO_CONTENT)
        elif self.path == "/cart":
            self.serve_cart(session, body)
        else:
            self.send_reply(HTTPStatus.NOT_FOUND)

    do_GET = do_POST = do_DELETE = serve_request


if __name__ == "__main__":
    if len(sys.argv) < 2 or not sys.argv[1].isdigit() or "CART_TOKEN" not in os.environ:
        sys.exit("usage: CART_TOKEN=TOKEN service.py PORT [--bug]")
    ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), CartHandler).serve_forever()
