"""`verify` on a stored archive of format 1, which every later version must accept."""

import gzip
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from fairdeal_rules.shuffles import commitment
from tests.support.commands import run_command

STORED = Path(__file__).parents[1] / "data/archive-1.json"


@pytest.fixture
def archive():
    return json.loads(STORED.read_bytes())


def faults_in(archive, *flags):
    checked = run_command("verify", "-", *flags, stdin=json.dumps(archive))
    *faults, verdict = checked.stdout.splitlines()
    assert (checked.exit_code, verdict[:6]) == (1, "FAILED")
    return faults


def test_the_stored_archive_verifies():
    checked = run_command("verify", STORED)
    assert checked.exit_code == 0
    assert checked.stdout.count("was shown on the day") == 2
    assert checked.stdout.endswith("Verified: the archive of 2026-12-25 is sound.\n")


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        ("cards/16", "XX", "card 17 is XX, but the seed deals"),
        ("seed", "00" * 32, "the hash isn't the one of this date"),
        ("seed", "zz", "the seed isn't 64"),
        ("candidate", 10**6, "the seed's candidate 1000000 deals other cards"),
        ("date", "2026-12-24", "the deal is of 2026-12-24"),
        ("par_line/0", "draw", "the par line: move 1"),
        ("par_line", [], "the par line doesn't win"),
        ("closes_at", "2026-12-27T01:00:00Z", "the day must open before it ends, and close one hour after"),
        ("total", 6, "it should have 6 games, but has 5"),
        ("undo", False, "game 2 (Bob): move 2 of the log, 'undo', can't be played"),
        ("games/0/log/11", "t1-t1", "game 1 (Ann): move 12 of the log, 't1-t1', can't be played"),
        ("games/0/log/11", "castle", "game 1 (Ann): move 12 of the log, 'castle', can't be played"),
        ("games/0/moves", 50, "game 1 (Ann): moves is 50, but its log gives"),
        ("games/0/time_ms", 1, "game 1 (Ann): time_ms is 1, but its log gives"),
        ("games/0/times_ms/5", 1, "game 1 (Ann): the time of move 6 is earlier"),
        ("games/0/started_at", "2026-12-24T12:00:00Z", "game 1 (Ann): it began at 2026-12-24T12:00:00Z, outside"),
        ("games/0/started_at", "2026-12-25 12:00", "game 1 (Ann): '2026-12-25 12:00' isn't a time"),
        ("games/0/ending", "resigned", "game 1 (Ann): its ending is resigned, but its last move had ended it"),
        ("games/0/rank", 2, "game 1 (Ann): rank is 2, but the results give 1"),
        ("games/0/rank", None, "game 2 (Bob): rank is 2, but the results give 1"),
        ("games/1/name", "ANN", "game 1 (Ann): this player has more than one"),
        ("games/1/game", 1, "game 1 (Ann): another game has its number"),
        ("games/2/status", "won", "game 3 (Zoë 李): status is won, but its log gives lost"),
        ("games/2/home", 51, "game 3 (Zoë 李): home is 51"),
        ("games/2/ending", None, "game 3 (Zoë 李): its log stops after 5 moves"),
        ("games/2/ending", "timeout", "game 3 (Zoë 李): it was timed out before the day closed"),
        ("games/2/time_ms", 10**9, "game 3 (Zoë 李): it went on after the day had closed"),
        ("games/2/times_ms", [], "game 3 (Zoë 李): its log has 5 moves, but 0 times"),
        ("games/3/bot", False, "game 4 (Robo): rank is 1"),
    ],
)
def test_one_change_fails_and_is_named(archive, path, value, fault):
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("/"))
    part = archive["deals"][0]
    for step in steps:
        part = part[step]
    part[last] = value
    assert any(found.startswith(f"vineyard: {fault}") for found in faults_in(archive))


def test_a_ranked_game_cant_take_back_a_draw(archive):
    game = archive["deals"][1]["games"][-1]
    game.update(log=["draw", "undo"], times_ms=[0, 0], moves=2)
    assert "A draw can't be taken back" in faults_in(archive)[0]


def test_a_hash_made_to_fit_other_cards_fools_neither_check(archive):
    deal = archive["deals"][0]
    published, cards = deal["commitment"], deal["cards"]
    cards[0], cards[1] = cards[1], cards[0]
    deal["commitment"] = commitment(deal["date"], deal["variant"], bytes.fromhex(deal["seed"]), cards)
    assert faults_in(archive, "--commitment", published.upper()) == [
        f"vineyard: the hash isn't the one that was published on the day, {published}",
        f"no deal has the hash {published}",
        f"vineyard: card 1 is {cards[0]}, but the seed deals {cards[1]}",
        f"vineyard: card 2 is {cards[1]}, but the seed deals {cards[0]}",
    ]


def test_a_deal_cant_be_left_out_or_given_twice(archive):
    archive["deals"][1] = archive["deals"][0]
    assert faults_in(archive) == [
        "grandfather: a hash was published for it, but the archive has no such deal",
        "vineyard: a day has one deal of a game, but the archive has 2",
    ]


def test_without_a_hash_from_the_day_it_says_so(archive):
    del archive["commitments_seen"]
    assert run_command("verify", "-", stdin=json.dumps(archive)).stdout.count("NOT compared") == 2
    assert "64 hexadecimal" in run_command("verify", STORED, "--commitment", "abc").stderr


def test_a_name_cant_forge_a_verdict(archive):
    archive["deals"][0]["games"][0].update(name="\x1b[2J\nVerified", rank=9)
    assert faults_in(archive) == ["vineyard: game 1 (\\x1b[2J\\nVerified): rank is 9, but the results give 1"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_reads_what_an_editor_saves(archive, encoding):
    saved = json.dumps(archive, indent=2, ensure_ascii=False).replace("\n", "\r\n").encode(encoding)
    assert run_command("verify", "-", stdin=saved).stdout == run_command("verify", STORED).stdout


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda _: b"", "isn't an archive"),
        (lambda _: b'{"fairdeal_export": 1}', "isn't an archive"),
        (lambda whole: whole[:500], "isn't whole JSON. Line 1"),
        (lambda whole: b"// Saved on Friday\n" + whole, "isn't whole JSON. Line 1, column 1"),
        (gzip.compress, "unpack it first"),
        (lambda whole: whole.replace(b'"fairdeal_archive":1', b'"fairdeal_archive":2'), "newer format"),
        (lambda whole: whole.replace(b'"rank":1,', b'"rank":"1",'), "deals[0].games[0].rank"),
        (lambda whole: whole.replace(b'"rank":2,', b'"rank":1,"rank":2,'), "'rank' is given twice"),
    ],
)
def test_a_file_that_is_no_archive_gets_a_reason(change, complaint):
    checked = run_command("verify", "-", stdin=change(STORED.read_bytes()))
    assert checked.exit_code == 1
    assert complaint in checked.stderr


def test_the_manuals_recipe_deals_the_same_cards_and_hash(archive):
    (recipe,) = re.findall(r"```python\n(.*?)```", (STORED.parents[2] / "docs/audit.md").read_text("utf-8"), re.DOTALL)
    printed = subprocess.run([sys.executable, "-I", "-c", recipe, STORED], capture_output=True, text=True, check=True)
    assert printed.stdout.splitlines() == [
        line for deal in archive["deals"] for line in (" ".join(deal["cards"]), deal["commitment"])
    ]
