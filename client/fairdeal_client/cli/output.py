"""Printing for people and for programs."""

import sys
from typing import TextIO

from fairdeal_client.text import harmless, locale_is_unicode, plain_symbols


def say(text: str) -> None:
    _print(text, sys.stdout)


def complain(text: str) -> None:
    _print(f"fairdeal: {text}", sys.stderr)


def emit(data: bytes) -> None:
    """Prints the text in the format that was asked for. JSON and CSV are UTF-8 whatever the locale."""
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def _print(text: str, stream: TextIO) -> None:
    unicode = locale_is_unicode() and "utf" in stream.encoding.lower()
    for line in map(harmless, text.split("\n")):
        shown = line if unicode else plain_symbols(line)
        print(shown.encode(stream.encoding, "replace").decode(stream.encoding), file=stream, flush=True)
