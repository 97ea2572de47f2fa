"""A room as its members see it: who leads, and no cards."""

from collections.abc import Sequence

from fairdeal_protocol import replies, rows
from fairdeal_server.clock import to_iso
from fairdeal_server.features.clubs.groups import Group
from fairdeal_server.features.races.rounds import Race
from fairdeal_server.play.record import GameInfo, Result
from fairdeal_server.scoring.order import shared_ranks


def race_view(room: Group, race: Race | None, progress: Sequence[Result], now: int) -> replies.Race:
    racers = _racers(room, race, progress) if race else []
    racing = {info.player_id for info in race.games} if race else set()
    return replies.Race(
        code=room.code,
        variant=room.row["variant"],
        minutes=room.row["minutes"],
        difficulty=room.row["difficulty"],
        state=race.state(now) if race else "waiting",
        round=race.round if race else 0,
        host=room.members[0].name,
        now=to_iso(now),
        starts_at=to_iso(race.starts_ms) if race else None,
        ends_at=to_iso(race.ends_ms) if race else None,
        winner=_winner(race, racers, now) if race else None,
        players=racers + [rows.Racer(one.name, one.bot, True) for one in room.members if one.id not in racing],
    )


def _racers(room: Group, race: Race, progress: Sequence[Result]) -> list[rows.Racer]:
    def order(entrant: tuple[GameInfo, Result]) -> tuple[int, int, int]:
        info, so_far = entrant
        if so_far.is_set_aside:
            return 3, 0, 0
        if so_far.status == "won":
            return (0, 0, 0) if info.id == race.winning_game else (1, so_far.time_ms, so_far.moves)
        return 2, -so_far.home, so_far.moves

    entrants = sorted(zip(race.games, progress, strict=True), key=order)
    return [
        rows.Racer(
            name=info.name,
            bot=info.player_id in race.bots,
            present=room.has(info.player_id),
            game=info.id,
            rank=rank,
            status=so_far.status,
            home=so_far.home,
            moves=so_far.moves,
            time_ms=info.result.time_ms if info.result else None,
            set_aside=so_far.is_set_aside,
        )
        for rank, (info, so_far) in zip(shared_ranks(list(map(order, entrants))), entrants, strict=True)
    ]


def _winner(race: Race, racers: Sequence[rows.Racer], now: int) -> str | None:
    """The first to win. If nobody does, whoever leads alone at the end."""
    if race.winning_game:
        return next((racer.name for racer in racers if racer.game == race.winning_game), None)
    leaders = [racer.name for racer in racers if racer.rank == 1 and not racer.set_aside]
    return leaders[0] if race.state(now) == "finished" and len(leaders) == 1 else None
