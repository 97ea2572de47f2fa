"""The two ways to order a deck: by a public number, and by a secret seed."""

import hashlib
import hmac

from fairdeal_rules.cards import DECK, Pile

LAST_NUMBER = 2**31 - 1


def numbered_deal(number: int) -> Pile:
    """Returns the deal that FreeCell players know by this number. Deal 1 begins `JD 2D 9H`."""
    deck, dealt, state = list(DECK), [], number
    for left in range(len(deck), 0, -1):
        state = (state * 214013 + 2531011) % 2**31
        picked = (state >> 16) % left
        dealt.append(deck[picked])
        deck[picked] = deck[left - 1]
    return tuple(dealt)


def daily_seed(secret: bytes, variant: str, date: str, withdrawals: int = 0) -> bytes:
    """Returns one day's seed. It can be published: it tells nothing of the secret or of another seed."""
    again = f"\n{withdrawals}" if withdrawals else ""
    return hmac.digest(secret, f"daily\n{variant}\n{date}{again}".encode(), "sha256")


def seeded_deal(seed: bytes, candidate: int) -> Pile:
    """Returns the seed's deal number `candidate`, from 0. Archives are checked against this, so it can never change."""
    # 512 bits against the 226 that name an order, so the remainders are unbiased for every purpose.
    entropy = int.from_bytes(hmac.digest(seed, f"deal\n{candidate}".encode(), "sha512"))
    deck, dealt = list(DECK), []
    while deck:
        entropy, picked = divmod(entropy, len(deck))
        dealt.append(deck.pop(picked))
    return tuple(dealt)


def commitment(date: str, variant: str, seed: bytes, cards: Pile) -> str:
    """Returns the hash that is published before a day is played, and that its archive must match."""
    return hashlib.sha256(f"fairdeal-1\n{date}\n{variant}\n{seed.hex()}\n{' '.join(cards)}".encode()).hexdigest()
