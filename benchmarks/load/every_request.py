"""A way to ask each type of request. Each does what it needs beforehand, and gives the request that is to be timed."""

import secrets
from collections.abc import AsyncIterator
from typing import Any

from benchmarks.load.veterans import DEAL, FIRST_MOVE, Past
from fairdeal_protocol import replies
from fairdeal_protocol import requests as r
from fairdeal_server.app import App
from fairdeal_server.core.organiser_log import Actor
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.features.accounts import moving, organisers, players
from fairdeal_server.features.clubs import read_keys
from fairdeal_server.features.games.feature import Games
from fairdeal_server.features.tournaments.feature import Tournaments
from fairdeal_server.scoring.seasons import days_after

VARIANT = "vineyard"
Try = tuple[r.BaseRequest, str]  # and what tells it from other tries of its type


class Asker(Visitor):
    """A connection without a socket."""

    def __init__(self, app: App) -> None:
        super().__init__("127.0.0.1")
        self.app = app

    def push(self, slot: str, frame: bytes) -> None:
        pass

    async def ask(self, request: r.BaseRequest) -> Any:
        return granted(request, await self.app.routes[type(request)].answer(self, request))


def granted(request: r.BaseRequest, reply: replies.BaseReply) -> replies.BaseReply:
    if isinstance(reply, replies.Error):
        raise RuntimeError(f"{request} was refused: {reply.message}")
    return reply


async def tries(me: Asker, friend: Asker, token: str, past: Past, closed_date: str) -> AsyncIterator[Try]:
    """One round. The caller asks each request before it takes the next, and the account is left much as it was."""
    soon = days_after((await me.ask(r.Today())).date, 1)
    for plain in (
        *(r.About(), r.Today(), r.Days(), r.Games(), r.Export(), r.Profile(), r.Streaks(), r.Clubs(), r.Races()),
        *(r.Login(token), r.LinkCode(), r.Reminder(), r.SignOut(others=True), r.Rename(secrets.token_hex(8))),
        *(r.QrCode("https://example.org/"), r.Lesson(VARIANT), r.Board(VARIANT, closed_date), r.Season(VARIANT, "all")),
        *(r.Solution(VARIANT, closed_date), r.Archive(VARIANT, closed_date), r.Subscribe(VARIANT), r.Unsubscribe()),
        *(r.Share(past.ranked), r.Outcome(past.ranked), r.Follow(1, r.Games()), r.Unsubscribe(key=1)),
        *(r.GameFacts(past.ranked), r.SeasonChart("overall", "all"), r.Winners()),
        *(r.Standing(), r.Champions(), r.LeagueRecord(me.me.name), r.Away(), r.SetAway(soon, soon)),
    ):
        yield plain, ""
    yield r.CheckAddress("challenge", moving.proof(me.app.context.heartbeat.node_id, "", "challenge")), ""
    yield r.Games(offset=(await me.ask(r.Games(0))).total - 50), "the last page"
    async for each in _playing(me, past):
        yield each
    async for each in _gathering(me, friend):
        yield each
    async for each in _competing(me, friend):
        yield each


async def _playing(me: Asker, past: Past) -> AsyncIterator[Try]:
    me.app.features[Games].cache.forget()
    yield r.Games(), "nothing cached"
    yield r.Resume(past.open), "not cached"
    yield r.Resume(past.open), ""
    yield r.Watch(past.open), ""
    await me.ask(r.Unsubscribe())
    version = (await me.ask(r.Resume(past.open))).version
    yield r.Move(past.open, version, FIRST_MOVE), ""
    yield r.Move(past.open, version, FIRST_MOVE), "resent"
    yield r.WayBack(past.open), ""
    yield r.Stakes(past.open), ""
    yield r.GoBack(past.open, version + 1, undos=1), ""
    yield r.Hint(past.open), ""
    yield r.Replay(past.finished), ""
    review = await me.ask(r.Review(past.finished, wait=True))
    yield r.Review(past.finished), ""
    note = next(note for note in review.notes if note.better)
    yield r.Puzzle(past.finished, note.index, note.better), ""
    for start in (
        r.Start(VARIANT, DEAL, secrets.token_hex()),
        r.Retry(past.finished, past.moves - 9, secrets.token_hex()),
    ):
        yield start, ""
        game = (await me.ask(start)).game
        if isinstance(start, r.Start):
            await me.ask(r.Resign(game))
        else:
            yield r.Resign(game), ""


async def _gathering(me: Asker, friend: Asker) -> AsyncIterator[Try]:
    yield (founding := r.ClubCreate("Club", secrets.token_hex())), ""
    club = await me.ask(founding)
    await friend.ask(r.ClubJoin(club.code))
    for request in (r.CodeInfo(club.code), r.Club(club.club), r.ClubJoin(club.code), r.ClubNewCode(club.club)):
        yield request, ""
    key = await me.app.context.store.write(read_keys.create, club.club, "", me.app.context.now())
    yield r.KeyInfo(key.secret), ""
    yield r.ClubRemove(club.club, friend.me.name), ""
    yield r.ClubLeave(club.club), ""
    yield (opening := r.RaceCreate("grandfather", key=secrets.token_hex())), ""
    code = (await me.ask(opening)).code
    await friend.ask(r.RaceJoin(code))
    for racing in (r.RaceJoin(code), r.RaceStart(code, 0), r.Race(code), r.RaceScores(code)):
        yield racing, ""
    await friend.ask(r.RaceLeave(code))
    await friend.ask(r.RaceJoin(code))
    yield r.RaceRemove(code, friend.me.name), ""
    await friend.ask(r.RaceJoin(code))
    yield r.RaceLeave(code), ""
    await friend.ask(r.RaceLeave(code))


async def _competing(me: Asker, friend: Asker) -> AsyncIterator[Try]:
    yield (making := r.TournamentCreate("Cup", ["grandfather-strict"], 10, key=secrets.token_hex())), ""
    yield r.TournamentCancel((await me.ask(making)).code), ""
    yield (challenging := r.Challenge(friend.me.name, ["grandfather-strict"], key=secrets.token_hex())), ""
    code = (await me.ask(challenging)).code
    await friend.ask(r.TournamentJoin(code))
    await me.app.features[Tournaments].chooser.choose_missing()
    await me.app.catch_up()
    for request in (r.TournamentJoin(code), r.Tournament(code), r.TournamentPlay(code, 0)):
        yield request, ""
    for player in (me, friend):
        await player.ask(r.Resign((await player.ask(r.TournamentPlay(code, 0))).game))
    for after in (r.TournamentSolution(code, 0), r.TournamentArchive(code, 0), r.TournamentShare(code)):
        yield after, ""
    for plain in (r.Tournaments(), r.SetChallenges(True), r.Honours(me.me.name)):
        yield plain, ""


async def last_tries(me: Asker) -> AsyncIterator[Try]:
    """These can be asked only once."""
    actor = Actor(None, me.app.context.now())
    yield r.BecomeOrganiser(await me.app.context.store.write(organisers.new_link, actor)), ""
    yield r.SetPassword("a password"), ""
    # Checking the password would take far longer than the deletion, and the only organiser can't leave.
    await me.app.context.store.write(players.change, me.me.id, password_hash=None, organiser=None)
    yield r.DeleteAccount(me.me.name), ""
    yield r.Register(secrets.token_hex(8)), ""
