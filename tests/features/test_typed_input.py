"""Names, codes and choices, as people type and paste them."""

import re
import sys
import unicodedata

from fairdeal_server.core.user_input import name_key

WALES, SCOTLAND, HIDDEN_TEXT = (
    "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in f"{tags}\x7f") for tags in ("gbwls", "gbsct", "secret")
)
GARAY_CAPITAL, GARAY_SMALL = "\U00010d50", "\U00010d70"  # a script with case that came in Unicode 16


def full_width(text):
    return "".join(chr(ord(letter) + 0xFEE0) for letter in text)


def released_key(name):
    """As 0.1.0 stored it."""
    invisible = "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]"
    visible = re.sub(invisible, "", unicodedata.normalize("NFKC", name))
    return " ".join(unicodedata.normalize("NFKC", unicodedata.normalize("NFD", visible).casefold()).split())


def test_every_stored_key_is_still_its_names_key():
    letters = "".join(c for c in map(chr, range(sys.maxunicode + 1)) if c.isprintable() or c in "\u200c\u200d")
    names = [letters[start : start + 24] for start in range(0, len(letters), 24)]
    assert [name for name in names if name_key(name) != released_key(name)] == []


async def test_names_with_new_emoji_flags_and_pasted_marks_are_taken(server, organiser):
    kept = ["Mo 🩷", f"Mo {WALES}", f"Mo {SCOTLAND}", "Mo 🏴", "Mo \U0001faff", GARAY_CAPITAL]
    for typed, name in {"\u200fمريم\u200e": "مريم", "\u061cعلي": "علي", **{name: name for name in kept}}.items():
        assert (await server.player(typed)).name == name
    visitor = await server.visitor()
    for name in ["مريم", "مر\u200fيم", "mo 🩷", f"MO {WALES}", GARAY_SMALL]:
        assert await visitor.refused("register", name=name) == "name_taken", ascii(name)
    listed = await organiser.does("players", "list")
    assert "Mo 🩷" in listed
    assert WALES in listed


async def test_names_that_reorder_or_hide_text_are_refused(server):
    visitor = await server.visitor()
    for name in ["a\u202eb", "a\u202bb", "a\u2067b", "a\u200bb", "a\U000e0061", HIDDEN_TEXT, "\u200f", "a\ue000"]:
        assert await visitor.refused("register", name=name) == "bad_request", ascii(name)


async def test_codes_and_choices_in_full_width_letters_are_read(server, ann, bob, organiser):
    room = await ann.get("race_create", variant=full_width("Vineyard"))
    assert (await bob.get("race_join", code=full_width(room["code"].lower())))["code"] == room["code"]
    club = await ann.get("club_create", name="Ours")
    link = full_width(f"https://example.org/#/join/{club['code']}")
    assert (await bob.get("club_join", code=link))["name"] == "Ours"
    code = (await ann.get("link_code"))["code"]
    assert (await (await server.visitor()).get("login", code=f"\u200e{full_width(code)}"))["name"] == "Ann"
    assert (await ann.get("start", variant="vineyard", deal=full_width("daily")))["ranked"]
    assert not (await ann.get("start", variant="vineyard", deal=full_width("Easy")))["ranked"]
    assert (await ann.get("board", variant="vineyard", date=full_width("2026-12-25")))["date"] == "2026-12-25"
    assert "2026-12-25" in await organiser.does("days", "annul", full_width("today"))
