from collections import Counter

import pytest

from fairdeal_rules.cards import DECK
from fairdeal_rules.shuffles import LAST_NUMBER, commitment, daily_seed, numbered_deal, seeded_deal


@pytest.mark.parametrize(
    ("number", "first_row"),
    [(1, "JD 2D 9H JC 5D 7H 7C 5H"), (617, "7D AD 5C 3S 5S 8C 2D AH"), (11982, "AH AS 4H AC 2D 6S TS JS")],
)
def test_numbered_deals_are_those_of_freecell(number, first_row):
    assert " ".join(numbered_deal(number)[:8]) == first_row


def test_a_deal_is_one_whole_deck():
    assert len(set(DECK)) == 52
    assert sorted(numbered_deal(LAST_NUMBER)) == sorted(seeded_deal(b"seed", 7)) == sorted(DECK)


def test_the_secret_the_variant_and_the_date_each_change_the_seed():
    seeds = {daily_seed(s, v, d) for s in (b"a", b"b") for v in ("x", "y") for d in ("2026-12-25", "2026-12-26")}
    assert len(seeds) == 8


def test_the_keyed_shuffle_favours_no_card():
    for place in (0, 25, 51):
        counts = Counter(seeded_deal(b"seed", candidate)[place] for candidate in range(2600))
        chi_squared = sum((counts[card] - 50) ** 2 / 50 for card in DECK)
        assert chi_squared < 88  # the 99.9th percentile for 51 degrees of freedom


def test_what_archives_rely_on_never_changes():
    seed = daily_seed(b"secret", "vineyard", "2026-12-25")
    assert " ".join(seeded_deal(seed, 2)[:6]) == "JC KD AD 6S 6H 2C"
    assert commitment("2026-12-25", "vineyard", seed, seeded_deal(seed, 2))[:24] == "bee82ca2fe6d11fa1b2b854e"
