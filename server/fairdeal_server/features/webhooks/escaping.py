"""Makes a name plain text in each chat: it pings nobody, links nowhere and formats nothing."""

import regex

from fairdeal_server.text import harmless

# A space of no width after these ends a mention, an emoji's code or an address, and the name looks as it did.
_BREAK = "\u200b"
_STARTS_SOMETHING = regex.compile(r"[@#]|[:.。](?=\S)")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")

_DISCORD_MARKS = regex.compile(r"[\\*_~`|<>&\[\]]")

# Slack shows a backslash as it is, and Mattermost reads Markdown whatever it is told. Only look-alikes suit both.
_SLACK_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_SLACK_MARKS = {"*": "∗", "~": "∼", "`": "ˋ", "$": "＄", "]": f"]{_BREAK}", "\\": f"\\{_BREAK}"}
_UNDERSCORE_AT_AN_EDGE = regex.compile(r"(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])")


def for_plain_text(name: str) -> str:
    broken = _STARTS_SOMETHING.sub(rf"\g<0>{_BREAK}", harmless(name))
    # Unless it is isolated, a name in Hebrew or Arabic takes the numbers beside it along.
    return f"\u2068{broken}\u2069" if _RIGHT_TO_LEFT.search(name) else broken


def for_any_chat(name: str) -> str:
    """Escapes a name for a program of somebody else's, which may pass it on to Slack."""
    return for_plain_text(name).replace("<!", f"<{_BREAK}!")


def for_discord(name: str) -> str:
    return _DISCORD_MARKS.sub(r"\\\g<0>", for_plain_text(name))


def for_slack(name: str) -> str:
    text = _UNDERSCORE_AT_AN_EDGE.sub("＿", for_plain_text(name))
    return slack_entities(text.translate(str.maketrans(_SLACK_MARKS)))


def slack_entities(text: str) -> str:
    return text.translate(str.maketrans(_SLACK_ENTITIES))
