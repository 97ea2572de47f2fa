"""A simulated player, as a process of its own, so that it can be put into a container's network."""

import json
import socket
import ssl
import sys
import time
from contextlib import suppress
from urllib.parse import urlsplit

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

SECONDS_A_MOVE = 0.2


def connected(trusted, address):
    """Every name leads to loopback there, which this process can't look up."""
    parts = urlsplit(address)
    is_secure = parts.scheme == "https"
    plain = socket.create_connection(("127.0.0.1" if is_secure else parts.hostname, parts.port or 443), timeout=30)
    tls = ssl.create_default_context(cafile=trusted) if is_secure else None
    return connect(f"{address.replace('http', 'ws', 1)}/ws", sock=plain, ssl=tls)


def ask(websocket, **request):
    websocket.send(json.dumps(request | {"id": 1}))
    while "id" not in (reply := json.loads(websocket.recv(60))):
        pass
    if reply["type"] == "error":
        raise ConnectionError(reply)
    return reply


def play(trusted, address, token):
    """Moves and undoes for ever. Prints each acknowledged version, and the server's own."""
    game = None
    while True:
        with suppress(OSError, WebSocketException), connected(trusted, address) as websocket:
            ask(websocket, type="login", token=token)
            release = ask(websocket, type="about")["version"]
            game = (
                ask(websocket, type="resume", game=game["game"])
                if game
                else ask(websocket, type="start", variant="vineyard", deal=3)
            )
            while True:
                print(json.dumps({"game": game["game"], "version": game["version"], "release": release}), flush=True)
                time.sleep(SECONDS_A_MOVE)
                move = "undo" if game["can_undo"] else game["legal"][0]
                game = ask(websocket, type="move", game=game["game"], version=game["version"], move=move)
        time.sleep(SECONDS_A_MOVE)


def main(trusted, action, address, *arguments):
    if action == "play":
        play(trusted, address, *arguments)
    with connected(trusted, address) as websocket:
        print(json.dumps([ask(websocket, **json.loads(request)) for request in arguments][-1]))


if __name__ == "__main__":
    main(*sys.argv[1:])
