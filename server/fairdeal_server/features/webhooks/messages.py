"""What a message can say, and its words. The fields are public, as the JSON kind sends them: see docs/chat.md."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from itertools import chain, islice
from typing import ClassVar, Literal, NamedTuple

from msgspec import Struct, field

from fairdeal_protocol.rows import Title
from fairdeal_rules.cards import DECK
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.text import counted

NAMES_A_LINE = 3
DIGEST_LINES = 10  # with its title and its link

_BESTS = {"closest_to_par": "closest to par", "fastest": "fastest win"}

Escape = Callable[[str], str]


class News(Struct):
    """Every name goes through `escape`. No line begins with one, where it could start a heading or a list."""

    link_label: ClassVar[str] = "Open the game"

    def headline(self) -> str:
        raise NotImplementedError

    def lines(self, escape: Escape) -> Iterator[str]:
        raise NotImplementedError


class Message(NamedTuple):
    news: News
    happened_ms: int
    link: str | None
    server: str
    club: str | None

    def all_lines(self, escape: Escape) -> list[str]:
        """Returns the title, and then the other lines."""
        senders = " · ".join(escape(name) for name in (self.server, self.club) if name)
        return [f"{self.news.headline()} · {senders}", *self.news.lines(escape)]


class Leader(Struct):
    rank: int
    name: str
    points: int


def shown_leaders(in_order: Sequence[Leader]) -> tuple[list[Leader], int]:
    """Returns those whom a line names, and how many others share the rank of the last."""
    shown, rest = in_order[:NAMES_A_LINE], in_order[NAMES_A_LINE:]
    return list(shown), sum(leader.rank == shown[-1].rank for leader in rest)


class Streak(Struct):
    name: str
    days: int
    variant: str | None  # for a streak of wins; None for one of days played


class Result(Struct):
    name: str
    status: Literal["won", "lost"]
    moves: int
    home: int
    time_ms: int

    def words(self, par: int) -> str:
        if self.status == "lost":
            return f"{self.home} of {len(DECK)} cards home"
        against_par = "par" if self.moves == par else f"par {self.moves - par:+}"
        return f"{self.moves} moves ({against_par})"


class DailyOutcome(Struct):
    variant: str
    par: int
    played: int
    best: list[Result]  # up to four. All share the first place, and so their result
    share_first: int = 0  # how many do in all


class DivisionLeaders(Struct):
    division: int
    names: list[str]
    points: int


class Climb(Struct):
    name: str
    places: int
    rank: int  # in the week's table


class PersonalBest(Struct):
    name: str
    variant: str
    best: str  # "closest_to_par" or "fastest"


class OthersTied(Struct):
    """For each list of a digest, how many more players have as much as the last one in it."""

    week: int = 0
    days_played: int = 0
    wins: int = 0


class Digest(News):
    link_label: ClassVar[str] = "See the tables"

    date: str
    annulled: bool
    rest_day: bool
    games: list[DailyOutcome]
    week_is_over: bool
    week: list[Leader]
    streaks: list[Streak]
    others_tied: OthersTied = field(default_factory=OthersTied)
    titles: list[Title] = []  # those that were decided with this day
    divisions: list[DivisionLeaders] = []  # the first few, until the week is over
    climbs: list[Climb] = []  # up to three, who all gained the most places
    bests: list[PersonalBest] = []

    def headline(self) -> str:
        return f"Results of {_day(self.date)}"

    def lines(self, escape: Escape) -> Iterator[str]:
        """Yields the most important lines first, and leaves out those that don't fit."""
        lines = chain(self._day_lines(escape), self._league_lines(escape), self._personal_lines(escape))
        return islice(lines, DIGEST_LINES - 2)

    def _day_lines(self, escape: Escape) -> Iterator[str]:
        if self.annulled:
            yield "The day was annulled. It gives no points and breaks no streak."
        elif not any(game.played for game in self.games):
            yield "It was a rest day, and nobody played." if self.rest_day else "Nobody played."
        else:
            yield from (_daily_line(game, escape) for game in self.games)
            if self.rest_day:
                yield "It was a rest day, which gives no points."

    def _league_lines(self, escape: Escape) -> Iterator[str]:
        if champions := [_champion(title, escape) for title in self.titles if title.division is None]:
            yield f"🎉 Congratulations to {'; to '.join(champions)}!"
        if self.week:
            table = _table(self.week, self.others_tied.week, escape)
            yield f"📈 {'The week ended' if self.week_is_over else 'This week'}: {table}"
        if winners := [_in_division(title, escape) for title in self.titles if title.division is not None]:
            yield f"🏅 Division winners: {', '.join(winners)}"
        if self.divisions:
            yield f"🏅 Division leaders: {', '.join(_in_division(leaders, escape) for leaders in self.divisions)}"

    def _personal_lines(self, escape: Escape) -> Iterator[str]:
        if self.climbs:
            names = _listed([escape(climb.name) for climb in self.climbs])
            yield f"🚀 Biggest climb: {names}, up {counted(self.climbs[0].places, 'place')}"
        if self.bests:
            bests = [f"{escape(each.name)} ({_BESTS[each.best]} at {_title(each.variant)})" for each in self.bests]
            yield f"✨ Personal bests: {', '.join(bests)}"
        if played := [f"{escape(each.name)} ({each.days})" for each in self.streaks if not each.variant]:
            yield f"🔥 Days played in a row: {_with_others(played, self.others_tied.days_played)}"
        if won := [each for each in self.streaks if each.variant]:
            runs = [f"{escape(each.name)} ({each.days} at {_title(each.variant or '')})" for each in won]
            yield f"⭐ Wins in a row: {_with_others(runs, self.others_tied.wins)}"


class SingleResult(News):
    """It says no more than the day's board shows to those who haven't played yet."""

    link_label: ClassVar[str] = "See the board"

    date: str
    variant: str
    par: int
    result: Result

    def headline(self) -> str:
        return f"{_title(self.variant)} of {_day(self.date)}"

    def lines(self, escape: Escape) -> Iterator[str]:
        action = "won in" if self.result.status == "won" else "finished with"
        yield f"🃏 {escape(self.result.name)} {action} {self.result.words(self.par)}"


class Reminder(News):
    link_label: ClassVar[str] = "Play"

    date: str
    variants: list[str]
    players: int  # who have finished one

    def headline(self) -> str:
        return f"Deals of {_day(self.date)}"

    def lines(self, escape: Escape) -> Iterator[str]:
        so_far = {0: "Nobody has played yet", 1: "1 has played"}.get(self.players, f"{self.players:,} have played")
        yield f"⏰ Waiting for you: {_listed([_title(variant) for variant in self.variants])}. {so_far}."


class TournamentStart(News):
    link_label: ClassVar[str] = "Join and play"

    name: str
    maker: str | None
    deals: list[str]
    ends_at: str  # with the offset of the server's zone

    def headline(self) -> str:
        return "A tournament has started"

    def lines(self, escape: Escape) -> Iterator[str]:
        deals, ends = counted(len(self.deals), "deal"), self.ends_at
        yield f"🏁 {escape(self.name)}: {deals}, until {ends[11:16]} on {_day(ends[:10])}"
        if self.maker:
            yield f"It is held by {escape(self.maker)}, who can give you its link."


class TournamentResult(News):
    link_label: ClassVar[str] = "See the table"

    name: str
    played: int
    leaders: list[Leader]
    others_tied: int = 0  # how many more share the rank of the last of those

    def headline(self) -> str:
        return "A tournament has ended"

    def lines(self, escape: Escape) -> Iterator[str]:
        if any(leader.points for leader in self.leaders):
            yield f"🏆 {escape(self.name)}: {_table(self.leaders, self.others_tied, escape)}. {self.played:,} played."
        else:
            yield f"🏁 {escape(self.name)}: nobody scored. {self.played:,} played."


class Greeting(News):
    def headline(self) -> str:
        return "A test"

    def lines(self, escape: Escape) -> Iterator[str]:
        yield "This chat will hear who won when a day closes, and of tournaments."


def _daily_line(game: DailyOutcome, escape: Escape) -> str:
    if not game.best:
        return f"🃏 {_title(game.variant)}: nobody played."
    best, names = game.best[0], _some_of([result.name for result in game.best], game.share_first, escape)
    if best.status == "won":
        return f"🏆 {_title(game.variant)}: {names} won in {best.words(game.par)}. {game.played:,} played."
    closest = f"{names} came closest, with {best.words(game.par)}"
    return f"🃏 {_title(game.variant)}: nobody won. {closest}. {game.played:,} played."


def _champion(title: Title, escape: Escape) -> str:
    if title.period == "year":
        period = str(date.fromisoformat(title.first).isocalendar().year)
    elif title.period == "month":
        period = f"{date.fromisoformat(title.first):%B}"
    else:
        period = "the week"
    honour = "champion" if len(title.names) == 1 else "champions"
    return f"{_some_of(title.names, len(title.names), escape)}, {honour} of {period}"


def _in_division(leaders: DivisionLeaders | Title, escape: Escape) -> str:
    return f"{_some_of(leaders.names, len(leaders.names), escape)} (Division {leaders.division})"


def _some_of(names: Sequence[str], total: int, escape: Escape) -> str:
    """Names the first few of so many players."""
    shown = [escape(name) for name in names[:NAMES_A_LINE]]
    return _with_others(shown, total - len(shown)) if total > len(shown) else _listed(shown)


def _table(leaders: Sequence[Leader], others_tied: int, escape: Escape) -> str:
    return _with_others([f"{each.rank}. {escape(each.name)} ({each.points:,})" for each in leaders], others_tied)


def _with_others(shown: Sequence[str], others: int) -> str:
    if not others:
        return ", ".join(shown)
    return f"{', '.join(shown)} and {others:,} {'other' if others == 1 else 'others'}"


def _listed(names: Sequence[str]) -> str:
    *first, last = names
    return f"{', '.join(first)} and {last}" if first else last


def _title(variant: str) -> str:
    return VARIANTS[variant].title


def _day(iso_date: str) -> str:
    day = date.fromisoformat(iso_date)
    return f"{day:%A} {day.day} {day:%B}"
