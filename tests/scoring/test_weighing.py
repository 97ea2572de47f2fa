import pytest
from msgspec import structs

from fairdeal_rules.variants import VARIANTS
from fairdeal_server.scoring import plausibility, reasons, weighing
from fairdeal_server.scoring.findings import Findings, Gamble, Pace

VINEYARD, GRANDFATHER = VARIANTS["vineyard"], VARIANTS["grandfather"]

AT_PAR = Findings(0, 2, False, (2, 3, 3, 4, 6, None), (5, 9))
ORDINARY = Findings(9, 0, False, (), ())
LUCKY = Gamble(31, "7♥", was_lifted=True, saved=1, saves=0.1, costs=0.6)


def flagged(games, variant=VINEYARD):
    return sorted(weighing.flagged(variant, games))


def test_a_run_of_unlikely_games_is_flagged_and_the_games_between_are_not():
    perfect = structs.replace(AT_PAR, is_solvers_line=True, rivals=(None,), pace=Pace(300, 300))
    assert flagged([perfect] * 2) == []
    assert flagged([AT_PAR] * 3) == [0, 1, 2]
    assert flagged([ORDINARY, perfect, None, perfect, perfect, ORDINARY]) == [1, 3, 4]
    assert flagged([perfect, perfect, *[ORDINARY] * (weighing.RECENT_GAMES - 2), perfect]) == []


def test_par_is_little_evidence_on_deals_where_honest_players_reach_it():
    easy = structs.replace(AT_PAR, rivals=(0, 0, 0, 1, 2, 2))
    assert flagged([easy] * 5) == flagged([easy] * 30, GRANDFATHER) == []


def test_haste_adds_only_to_unlikely_play():
    def gain(findings, pace):
        paced = structs.replace(findings, pace=pace)
        return weighing.weight(weighing.OPEN_CARDS, paced) - weighing.weight(weighing.OPEN_CARDS, findings)

    assert gain(AT_PAR, Pace(900, 900)) > gain(AT_PAR, Pace(5000, 5000)) > gain(AT_PAR, Pace(20_000, 3000)) == 0
    assert gain(ORDINARY, Pace(900, 900)) == 0


def test_thought_beforehand_counts_for_the_hard_choices():
    findings = structs.replace(AT_PAR, hard_choices=(2, 3))
    assert findings.timed([1000, 2000, 5000, 6000, 7000]).pace == Pace(2000, 1000)
    assert findings.timed([61_000, 62_000, 63_000, 64_000, 65_000]).pace == Pace(31_000, 1000)


def test_gambles_count_only_if_they_keep_paying():
    def games(*gambles):
        return [structs.replace(ORDINARY, gambles=gambles)] * 5

    unlucky = structs.replace(LUCKY, saved=-1)
    assert flagged(games(*[LUCKY] * 4), GRANDFATHER) == [0, 1, 2, 3, 4]
    assert flagged(games(*[LUCKY] * 4, *[unlucky] * 6), GRANDFATHER) == []


def test_only_the_spoiler_names_moves_and_only_those_of_its_own_game():
    other = structs.replace(LUCKY, move=55, card="Q♣", was_lifted=False)
    games = [structs.replace(AT_PAR, gambles=(gamble,) * 2) for gamble in (LUCKY, other, other, other)]
    flag, reason, spoiler = reasons.flags(GRANDFATHER, games)[0]
    assert flag == reasons.KNOWS_THE_STOCK
    assert "did as well in 0 of 24 games" in reason
    assert "8 saved moves and 0 cost some" in reason
    assert "Lifting the 7♥ off the waste, from move 31" in spoiler
    assert not any(secret in reason for secret in ("♥", "♣", "31", "55"))
    assert "Q♣" not in spoiler


@pytest.mark.parametrize(("careful", "is_flagged"), [((94, 94, 95), False), ((94, 95, 96), True), ((None,) * 3, True)])
def test_par_three_times_running_must_beat_the_careful_player(careful, is_flagged):
    newest = [plausibility.ParResult("won", 94, 94, moves) for moves in careful]
    assert plausibility.is_too_perfect("grandfather", newest) == is_flagged
    assert not plausibility.is_too_perfect("grandfather", [newest[0]._replace(moves=95), *newest[1:]])
