"""Pages to read: the keys, the rules as the server words them, and a stock that has been seen."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content

from fairdeal_client.session import Session
from fairdeal_client.tui.capabilities import Capabilities
from fairdeal_client.tui.keys import Shortcut
from fairdeal_client.tui.page import Label, Page
from fairdeal_protocol.replies import Game
from fairdeal_protocol.rows import VariantInfo

_KEYS = (
    ("1-0  q-p", "pick a pile by the key above it; the next key is where it goes"),
    ("s", "pick the waste's card"),
    ("q-r  c", "pick a cell, or play to it; play to the first free cell"),
    ("f", "send the picked card home; so does its pile's key again"),
    ("↑ ↓", "pick more or fewer cards of a run"),
    ("d  space", "draw; press the two in turn to draw fast"),
    ("k", "see the stock's cards, once the waste has been turned over"),
    ("z  a", "undo; auto, which sends home every card that is safe there"),
    ("h  x  c", "hint, in practice; resign; copy the result, at the end"),
    ("m", "settings: safe cards home by themselves, one-key moves, AZERTY"),
    ("esc", "drop the pick, or leave the game to go on later"),
    ("mouse", "click a card and then a pile, or drag; click twice for home"),
)
Section = tuple[str, Content]


class ReadingPage(Page):
    def __init__(self, heading: str, sections: Sequence[Section]) -> None:
        super().__init__()
        self._heading, self._sections = heading, sections
        self._sheet = VerticalScroll(classes="sheet")

    def heading(self) -> str:
        return self._heading

    def body(self) -> ComposeResult:
        with self._sheet:
            for title, text in self._sections:
                yield Label(Content.styled(title, "bold $accent"))
                yield Label(text, classes="gap-below")

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut("space", "more", self._sheet.scroll_page_down), Shortcut("?", "", self.go_back)]


def help_page(session: Session, variant: str) -> ReadingPage:
    unused = [keys for info in session.about.variants if info.variant == variant for keys in _unused_keys(info)]
    return ReadingPage("Help", [_keys(without=unused), *_rules(session, variant)])


def stock_page(capabilities: Capabilities, game: Game) -> ReadingPage:
    piles = {"The stock, next card first": game.known_stock, "The waste, as it will come again": game.waste}
    sections = [(title, Content("  ".join(map(capabilities.card, cards)) or "Empty")) for title, cards in piles.items()]
    return ReadingPage("The stock and the waste", sections)


def rules_page(session: Session) -> ReadingPage:
    return ReadingPage(
        "Rules", [*_rules(session), ("The competition", _paragraphs(session.about.competition)), _keys()]
    )


def _unused_keys(info: VariantInfo) -> list[str]:
    is_used = {"s": info.has_stock, "d  space": info.has_stock, "k": info.has_redeal, "q-r  c": info.cells > 0}
    return [keys for keys in is_used if not is_used[keys]]


def _keys(without: Sequence[str] = ()) -> Section:
    shown = [(keys, use) for keys, use in _KEYS if keys not in without]
    return "Keys", Content("\n").join(Content.assemble((keys.ljust(10), "bold"), use) for keys, use in shown)


def _rules(session: Session, variant: str | None = None) -> list[Section]:
    sections = []
    for info in session.about.variants:
        if variant in (None, info.variant):
            sections.append((info.title, _paragraphs(info.rules)))
            if info.strategy:
                sections.append((f"{info.title}: strategy", _paragraphs(info.strategy)))
    return sections


def _paragraphs(paragraphs: Sequence[str]) -> Content:
    return Content("\n\n".join(paragraphs))
