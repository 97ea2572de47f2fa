"""Text as people type and paste it."""

import unicodedata


def plain(typed: str) -> str:
    """With ordinary letters for full-width ones, and without the invisible marks that come with pasted text."""
    return "".join(c for c in unicodedata.normalize("NFKC", typed) if unicodedata.category(c) != "Cf").strip()


def folded(typed: str) -> str:
    """Equal for all the ways to type one name, code or choice."""
    return " ".join(plain(typed).casefold().split())
