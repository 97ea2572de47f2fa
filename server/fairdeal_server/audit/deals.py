"""Checks one variant's day: the hash, the cards, the par line, every game and the ranking."""

import re
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import zip_longest

from fairdeal_protocol.replies import Archive
from fairdeal_protocol.rows import ArchivedGame
from fairdeal_rules.cards import Pile
from fairdeal_rules.shuffles import commitment, seeded_deal
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.audit import games
from fairdeal_server.audit.games import Broken, Hours
from fairdeal_server.core.user_input import name_key
from fairdeal_server.play.game import Game, Undo
from fairdeal_server.scoring import order

Report = Callable[[str, int, int], None]  # a stage's name, and how many of how many games it has done


def deal_faults(deal: Archive, grace_ms: int, report: Report) -> Iterator[str]:
    """Yields what is wrong with one deal. `grace_ms` is the time from its end to its closing."""
    try:
        if deal.variant not in VARIANTS:
            raise Broken("this Fairdeal knows no such game")
        cards = yield from _card_faults(deal)
        dealt = Game.deal(VARIANTS[deal.variant], cards, Undo.NOT_PAST_A_NEW_CARD if deal.undo else Undo.OFF)
        yield from _par_faults(dealt, deal.par_line)
        hours = Hours(*map(games.read_instant, (deal.opens_at, deal.ends_at, deal.closes_at)))
    except Broken as error:
        yield str(error)
        return
    if hours.opens_ms >= hours.ends_ms or hours.closes_ms != hours.ends_ms + grace_ms:
        yield f"the day must open before it ends, and close {'one hour after that' if grace_ms else 'as it ends'}"
    yield from _entry_faults(deal)
    scores = []
    for done, game in enumerate(deal.games, 1):
        result = games.claimed_result(game)
        faults: list[str] = []
        try:
            result = games.replayed_result(dealt, game)
            faults += games.result_faults(game, result)
            faults += games.time_faults(game, hours)
        except Broken as error:
            faults.append(str(error))
        yield from (f"{described(game)}: {fault}" for fault in faults)
        scores.append(order.score(result))
        report(f"Replaying {deal.variant}", done, len(deal.games))
    yield from _rank_faults(deal.games, scores)


def described(game: ArchivedGame) -> str:
    return f"game {game.game} ({game.name[:40]})"


def _card_faults(deal: Archive) -> Generator[str, None, Pile]:
    """Returns the cards that the games are to be replayed on."""
    if not re.fullmatch("[0-9a-f]{64}", deal.seed):
        raise Broken("the seed isn't 64 hexadecimal digits")
    seed, given = bytes.fromhex(deal.seed), tuple(deal.cards)
    dealt = seeded_deal(seed, deal.candidate)
    if deal.commitment not in (commitment(deal.date, deal.variant, seed, cards) for cards in (given, dealt)):
        yield "the hash isn't the one of this date, seed and cards"
    wrong = [(n, card, due) for n, (card, due) in enumerate(zip_longest(given, dealt), 1) if card != due]
    if len(wrong) > 4:
        # With another deck every game would fail too, and bury the cause.
        raise Broken(f"the seed's candidate {deal.candidate} deals other cards, from card {wrong[0][0]} on")
    for number, card, due in wrong:
        yield f"card {number} is {'missing' if card is None else card[:20]}, but the seed deals {due or 'only 52'}"
    return dealt


def _par_faults(dealt: Game, line: Sequence[str]) -> Iterator[str]:
    try:
        game = games.played(dealt, line)
    except Broken as error:
        yield f"the par line: {error}"
        return
    if game.status != "won" or game.moves != len(line):
        yield f"the par line doesn't win in {len(line)} moves"


def _entry_faults(deal: Archive) -> Iterator[str]:
    if deal.total != len(deal.games):
        yield f"it should have {deal.total} games, but has {len(deal.games)}"
    numbers, names = Counter(game.game for game in deal.games), Counter(name_key(game.name) for game in deal.games)
    for game in deal.games:
        if numbers[game.game] > 1:
            yield f"{described(game)}: another game has its number"
        elif names[name_key(game.name)] > 1:
            yield f"{described(game)}: this player has more than one ranked game"


def _rank_faults(archived: Sequence[ArchivedGame], scores: Sequence[int]) -> Iterator[str]:
    for bots in (False, True):
        listed = [
            pair for pair in zip(scores, archived, strict=True) if pair[1].bot == bots and pair[1].rank is not None
        ]
        listed.sort(key=lambda pair: pair[0])
        for rank, (_, game) in zip(order.shared_ranks([score for score, _ in listed]), listed, strict=True):
            if game.rank != rank:
                yield f"{described(game)}: rank is {game.rank}, but the results give {rank}"
