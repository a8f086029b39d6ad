"""A web service that answers with all that it was given."""

import json
import os
import socket
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import urlsplit

SETTINGS = Path(os.environ["PROVISIONING_CONFIG"]).read_text()
ADDRESS = ("127.0.0.1", int(SETTINGS.removeprefix("port:")))


def starts():
    store = urlsplit(os.environ["STORE"])
    with socket.create_connection((store.hostname, store.port)) as peer:
        peer.sendall(f"AUTH {store.password}\r\nGET starts\r\nQUIT\r\n".encode())
        return int(peer.makefile().readlines()[2])


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        answer = {
            "starts": starts(),
            "greeting": os.environ["GREETING"],
            "key": Path("/run/secrets/key").read_text(),
            "cache": Path("/cache/word").read_text(),
            "folder": os.getcwd(),
            "has_backup": bool(os.listdir("/backup")),
            "writable": [one for one in ("/app", "/backup", "/cache") if os.access(one, os.W_OK)],
        }
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())


if sys.argv[1:] == ["warm"]:
    Path("/cache/word").write_text(os.environ["WORD"])
elif sys.argv[1:] == ["check"]:
    starts()
    socket.create_connection(ADDRESS).close()
else:
    HTTPServer(ADDRESS, Handler).serve_forever()
