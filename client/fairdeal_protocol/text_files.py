"""How the bytes of a user's file become text, for the server and the client alike. Not public.

A file is UTF-8, unless a byte order mark says that it is UTF-16. The mark is not part of the text.
"""

from collections.abc import Iterable, Iterator

import webencodings

NOT_TEXT = "isn't UTF-8 text. Save it as UTF-8"  # to follow the name of a file that can't be decoded


def decode(content: bytes) -> str:
    """Returns the text of a whole file. Raises `UnicodeDecodeError`."""
    return "".join(decode_pieces([content]))


def decode_pieces(pieces: Iterable[bytes]) -> Iterator[str]:
    """Yields the text of a stream as its bytes arrive. Raises `UnicodeDecodeError`."""
    texts: Iterator[str] = webencodings.iter_decode(pieces, "utf-8", "strict")[0]
    return texts
