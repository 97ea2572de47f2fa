"""A contested deal: how it is chosen and stored, and the hash that commits the server to it."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, bindparam, case, insert, select, update

from fairdeal_rules.cards import Pile, read_cards
from fairdeal_rules.shuffles import commitment
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.core.visitor import Player
from fairdeal_server.db.tables import deals
from fairdeal_server.play.game import Undo
from fairdeal_server.play.record import DAILY, RACE, Contest, GameInfo
from fairdeal_server.solver.pool import SolverPool


class Deal(NamedTuple):
    contest: Contest
    variant: str
    seed: bytes
    difficulty: str | None  # None for a race on any winnable deal
    date: str | None = None  # of a daily
    code: str | None = None  # of a room or a tournament
    place: int = 0  # among the deals of that code, from 0
    # These are empty until the solver has chosen. A race's deal only gets its cards.
    cards: Pile = ()
    candidate: int | None = None
    line: tuple[str, ...] = ()
    par_proven: bool = False
    win_rate: int | None = None  # the percentage of a simulated crowd that won it
    careful: int | None = None  # the moves of a simulated player who can't see the stock
    step: float | None = None  # the points that each move over par costs, once its contest has opened
    id: int = 0

    @property
    def par(self) -> int:
        return len(self.line)

    @property
    def label(self) -> str:
        """Its name in its hash and its archive: a daily's date, or else a code and a number, as in `K7M2P9XQ4/1`."""
        return self.date or f"{self.code}/{self.place + 1}"

    @property
    def commitment(self) -> str:
        return commitment(self.label, self.variant, self.seed, self.cards)

    def attempt(self, player: Player, *, started_ms: int, closes_ms: int | None, may_undo: bool) -> GameInfo:
        """Returns the player's one game that counts on this deal, which is yet to be stored."""
        return GameInfo(
            id=0,
            player_id=player.id,
            name=player.name,
            variant=self.variant,
            cards=self.cards,
            started_ms=started_ms,
            closes_ms=closes_ms,
            contest=self.contest,
            undo=Undo.NOT_PAST_A_NEW_CARD if may_undo else Undo.OFF,
            ranked=self.contest != RACE,
            par=self.par or None,
            deal_id=self.id,
            deal_from=self.contest,
            date=self.date,
            code=self.code,
            step=self.step,
            is_secret=True,
        )

    def columns(self) -> dict[str, Any]:
        """Returns its row, without the id."""
        values = self._asdict() | {"seed": self.seed.hex(), "cards": " ".join(self.cards), "line": " ".join(self.line)}
        del values["id"]
        return values


_DEALS = select(*(deals.c[name] for name in Deal._fields)).order_by(deals.c.id)
_NEVER_PROVEN = [name for name, variant in VARIANTS.items() if not variant.par_is_proven]
_PAR_LINE = select(deals.c.line).where(
    deals.c.id == bindparam("id"), deals.c.par_proven | deals.c.variant.in_(_NEVER_PROVEN)
)


async def choose(solver: SolverPool, deal: Deal, *, urgent: bool = True) -> Deal:
    """Returns the deal with the cards that its seed gives at its level. Raises `SolverBusy` or `SolverFailed`."""
    if deal.contest == RACE:  # A race has no par, which would take longer to find.
        cards, _ = await solver.find_winnable(deal.variant, deal.seed, deal.difficulty)
        return deal._replace(cards=cards)
    assert deal.difficulty
    if deal.contest == DAILY:
        chosen = await solver.choose_daily(deal.variant, deal.seed, deal.difficulty, urgent=urgent)
    else:
        chosen = await solver.choose_deal(deal.variant, deal.seed, deal.difficulty)
    return deal._replace(
        cards=chosen.cards,
        candidate=chosen.candidate,
        line=chosen.line,
        par_proven=chosen.proven,
        win_rate=chosen.win_rate,
        careful=chosen.careful,
    )


def add(connection: Connection, deal: Deal) -> Deal:
    """Stores the deal, and returns it with its id."""
    return deal._replace(id=connection.execute(insert(deals).returning(deals.c.id), deal.columns()).scalar_one())


def save_choice(connection: Connection, deal: Deal) -> None:
    """Stores the cards of a deal that had none. Its hash is published then, so the first choice stands."""
    connection.execute(update(deals).where(deals.c.id == deal.id, deals.c.cards == "").values(deal.columns()))


def fix_steps(connection: Connection, which: ColumnElement[bool]) -> None:
    """Gives deals the steps of points that their games have now. They keep those, whatever a later release says."""
    steps = case({name: float(variant.points_step) for name, variant in VARIANTS.items()}, value=deals.c.variant)
    connection.execute(update(deals).where(which, deals.c.step.is_(None)).values(step=steps))


def where(connection: Connection, *conditions: ColumnElement[bool]) -> list[Deal]:
    """Returns the deals that meet the conditions, oldest first."""
    return [_deal(row) for row in connection.execute(_DEALS.where(*conditions))]


def by_id(connection: Connection, deal_id: int) -> Deal:
    (deal,) = where(connection, deals.c.id == deal_id)
    return deal


def of_code(connection: Connection, code: str) -> list[Deal]:
    return where(connection, deals.c.code == code)


def par_line(connection: Connection, info: GameInfo) -> tuple[str, ...] | None:
    """Returns the stored line of the game's deal, if that is proven to be the shortest, or if its game's never are."""
    line = connection.scalar(_PAR_LINE, {"id": info.deal_id})
    return tuple(line.split()) if line else None


def _deal(row: Row[*tuple[Any, ...]]) -> Deal:
    return Deal(*row)._replace(seed=bytes.fromhex(row.seed), cards=read_cards(row.cards), line=tuple(row.line.split()))
