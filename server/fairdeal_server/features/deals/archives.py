"""What is published of a deal once it is no longer secret: its archive, and its par line as a replay."""

from collections.abc import Sequence

from fairdeal_protocol import replies, rows
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.clock import SECOND, to_iso
from fairdeal_server.features.deals.stored_deals import Deal
from fairdeal_server.play.game import Game
from fairdeal_server.play.views import layouts


def archive(
    deal: Deal,
    games: Sequence[rows.ArchivedGame],
    *,
    total: int,
    opens_ms: int,
    ends_ms: int,
    closes_ms: int,
    undo: bool,
) -> replies.Archive:
    """Returns one page of the deal's archive. `total` counts the games of all pages."""
    assert deal.candidate is not None
    return replies.Archive(
        date=deal.label,
        variant=deal.variant,
        opens_at=to_iso(opens_ms),
        ends_at=to_iso(ends_ms),
        closes_at=to_iso(closes_ms),
        undo=undo,
        annulled=False,
        commitment=deal.commitment,
        seed=deal.seed.hex(),
        candidate=deal.candidate,
        cards=deal.cards,
        par_line=deal.line,
        total=total,
        games=games,
        step=deal.step or 1,
    )


def par_replay(deal: Deal) -> replies.Replay:
    """Returns the par line as a replay with a move a second."""
    variant = VARIANTS[deal.variant]
    times_ms = [move * SECOND for move in range(1, deal.par + 1)]
    return replies.Replay(
        game=None,
        variant=deal.variant,
        name="Par",
        deal=deal.date,
        status="won",
        ending=None,
        par=deal.par,
        time_ms=times_ms[-1],
        log=deal.line,
        times_ms=times_ms,
        layouts=list(layouts(Game.deal(variant, deal.cards), deal.line)),
        cards=deal.cards,
        has_stock=variant.has_stock,
    )
