"""How a try went, in words of our own: what an address answers is never shown, beyond its status."""

from enum import Enum
from typing import NamedTuple


class Verdict(Enum):
    """Each value ends the words of an outcome."""

    DELIVERED = ""
    TRY_AGAIN = " It will be tried again."
    GIVE_UP = " That message was given up."
    GONE = " Messages to it have stopped."


class Outcome(NamedTuple):
    verdict: Verdict
    reason: str
    asked_wait_ms: int = 0

    @property
    def words(self) -> str:
        return f"{self.reason}.{self.verdict.value}"

    @staticmethod
    def given_up_after(words: str) -> str:
        return words.replace(Verdict.TRY_AGAIN.value, Verdict.GIVE_UP.value)


_DELIVERED = Outcome(Verdict.DELIVERED, "Delivered")


def of_success(kind: str, content_type: str, body: bytes) -> Outcome:
    """Judges a reply with a 2xx status, which a sign-in page in front of the chat gives too."""
    # Standard Webhooks lets a receiver answer anything. Slack labels its `ok` as HTML.
    if kind == "json" or body.strip() == b"ok":
        return _DELIVERED
    if body.lstrip().startswith(b"<") or (body and content_type.lower().startswith("text/html")):
        return Outcome(Verdict.TRY_AGAIN, "A web page answered in place of the chat, perhaps to ask for a sign-in")
    if kind == "slack":
        # A service that only takes Slack's format may have shown the message, so it isn't sent again.
        return Outcome(Verdict.GIVE_UP, "The answer wasn't Slack's or Mattermost's. Check the kind of service")
    return _DELIVERED


def of_failure(status: int, kind: str, asked_wait_ms: int) -> Outcome:
    verdict, reason = _failure(status, kind)
    return Outcome(verdict, f"{reason} (HTTP {status})", asked_wait_ms)


def _failure(status: int, kind: str) -> tuple[Verdict, str]:
    # Discord asks that a webhook which it doesn't know is left alone. Elsewhere a 404 may be a proxy's bad moment.
    if status == 410 or (status == 404 and kind == "discord"):
        return Verdict.GONE, "The chat says that this address no longer exists"
    if status == 429:
        return Verdict.TRY_AGAIN, "The chat asked for fewer messages"
    if status >= 500 or status in (408, 425):
        return Verdict.TRY_AGAIN, "The chat had trouble of its own"
    if 300 <= status < 400:
        return Verdict.GIVE_UP, "The address redirects to another, which is never followed. Add that one instead"
    if status in (401, 403):
        return Verdict.GIVE_UP, "The chat doesn't allow this address to post"
    if status in (404, 405):
        return Verdict.GIVE_UP, "The chat has no webhook at this address"
    return Verdict.GIVE_UP, "The chat refused the message. Check the address and the kind of service"
