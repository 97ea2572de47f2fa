"""Finds what a shell would have taken out of a value, and an env file or a compose file leaves in. Not public.

Such a path names a folder that doesn't exist yet, where the server or the client would start afresh.
"""

import re

_QUOTES = "\"'“”„‘’"
_IN_QUOTES = re.compile(rf"\s*[{_QUOTES}][^{_QUOTES}]*[{_QUOTES}]\s*")
_VARIABLE = re.compile(r"\$\{\w[^}]*\}|^\$[A-Za-z_]\w*|^%[A-Za-z_]+%")
_REMOVE_QUOTES = "the quotes have become part of it. Take them out"


def check_unquoted(typed: str) -> None:
    """Raises `ValueError` if the whole value is in quotes."""
    if _IN_QUOTES.fullmatch(typed):
        raise ValueError(_REMOVE_QUOTES)


def check_path(typed: str) -> None:
    """Raises `ValueError` if the path has quotes or spaces around it, or a variable that nothing has filled in."""
    # On Windows, a backslash before the closing quote leaves only that quote in.
    if typed.startswith(tuple(_QUOTES)) or typed.endswith('"'):
        raise ValueError(_REMOVE_QUOTES)
    if typed != typed.strip():
        raise ValueError("it begins or ends with a space or a line break. Take that out")
    if variable := _VARIABLE.search(typed):
        raise ValueError(f"nothing has filled in {variable[0]}. Write the path out in full")
