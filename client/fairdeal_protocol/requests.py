"""What a client may ask. `Request` is the union of it all."""

from typing import Annotated, Literal

from msgspec import Meta

from fairdeal_protocol import console_requests
from fairdeal_protocol.base import BaseRequest as BaseRequest
from fairdeal_protocol.base import Key as Key
from fairdeal_protocol.base import Limit as Limit
from fairdeal_protocol.base import Number as Number
from fairdeal_protocol.base import RequestId as RequestId

Difficulty = Literal["easy", "medium", "hard"]
Period = Literal["week", "month", "year", "all"]


# Accounts


class About(BaseRequest, tag="about"):
    pass


class Register(BaseRequest, tag="register"):
    name: str
    password: str | None = None
    invite: str | None = None
    key: Key | None = None
    bot: bool = False


class Login(BaseRequest, tag="login"):
    token: str | None = None
    name: str | None = None
    password: str | None = None
    code: str | None = None
    key: Annotated[str, Meta(min_length=32, max_length=1000)] | None = None  # with `code`. The token is made from both
    cookie: str | None = None  # the page's path, to sign in by the cookie that its browser sent
    moved_from: str | None = None  # with `code`, which must then be one for a move away from this origin


class LinkCode(BaseRequest, tag="link_code"):
    is_move: bool = False  # The code is for this same browser, at the server's new address.


class CheckAddress(BaseRequest, tag="check_address"):
    challenge: str
    proof: str  # what `/identity` at the public address answered to the challenge


class CodeInfo(BaseRequest, tag="code_info"):
    code: str


class QrCode(BaseRequest, tag="qr_code"):
    text: str


class Rename(BaseRequest, tag="rename"):
    name: str


class Reminder(BaseRequest, tag="reminder"):
    pass


class BecomeOrganiser(BaseRequest, tag="become_organiser"):
    code: str


class SetPassword(BaseRequest, tag="set_password"):
    password: str
    old_password: str | None = None
    key: Key | None = None


class SignOut(BaseRequest, tag="sign_out"):
    others: bool = False


class Export(BaseRequest, tag="export"):
    limit: Limit = 100
    offset: Number = 0


class DeleteAccount(BaseRequest, tag="delete_account"):
    name: str
    password: str | None = None


# Playing


class Today(BaseRequest, tag="today"):
    read_key: str | None = None


class Start(BaseRequest, tag="start"):
    variant: str
    deal: int | str
    key: Key | None = None
    ranked: bool | None = None  # what the player was told. If it would be the other kind, the start is refused


class Games(BaseRequest, tag="games"):
    limit: Limit = 50
    offset: Number = 0


class Resume(BaseRequest, tag="resume"):
    game: Number


class Move(BaseRequest, tag="move"):
    game: Number
    version: Number
    move: str


class Resign(BaseRequest, tag="resign"):
    game: Number


class WayBack(BaseRequest, tag="way_back"):
    game: Number


class GoBack(BaseRequest, tag="go_back"):
    game: Number
    version: Number
    undos: Annotated[int, Meta(ge=1, le=100_000)]


class Stakes(BaseRequest, tag="stakes"):
    game: Number


class Lesson(BaseRequest, tag="lesson"):
    variant: str
    step: Number = 0
    move: str | None = None  # to try at that step


# Looking at games


class Watch(BaseRequest, tag="watch"):
    game: Number


class Replay(BaseRequest, tag="replay"):
    game: Number


class GameFacts(BaseRequest, tag="game_facts"):
    game: Number


class Hint(BaseRequest, tag="hint"):
    game: Number


class Review(BaseRequest, tag="review"):
    game: Number
    wait: bool = False  # for the end of a review that is `finishing`


class Retry(BaseRequest, tag="retry"):
    game: Number
    index: Number
    key: Key | None = None


class Puzzle(BaseRequest, tag="puzzle"):
    game: Number
    index: Number
    move: str


class Solution(BaseRequest, tag="solution"):
    variant: str
    date: str


class Share(BaseRequest, tag="share"):
    game: Number
    whole_day: bool = False  # for a ranked daily: with the player's other finished dailies of its day


class Outcome(BaseRequest, tag="outcome"):
    game: Number


# Standings


class Board(BaseRequest, tag="board"):
    variant: str
    date: str | None = None
    limit: Limit = 50
    offset: Number = 0
    club: Number | None = None
    bots: bool = False
    read_key: str | None = None


class Subscribe(BaseRequest, tag="subscribe"):
    variant: str
    club: Number | None = None
    bots: bool = False


class Follow(BaseRequest, tag="follow"):
    key: Number
    request: "Request"


class Unsubscribe(BaseRequest, tag="unsubscribe"):
    variant: str | None = None
    game: Number | None = None
    code: str | None = None
    key: Number | None = None


class Days(BaseRequest, tag="days"):
    limit: Limit = 30
    offset: Number = 0
    until: str | None = None  # a date: the days after it are left out


class Season(BaseRequest, tag="season"):
    variant: str
    period: Period = "week"
    date: str | None = None
    limit: Limit = 50
    offset: Number = 0
    club: Number | None = None
    bots: bool = False
    read_key: str | None = None
    division: Number | None = None  # of a week


class SeasonChart(BaseRequest, tag="season_chart"):
    variant: str
    period: Period = "week"
    date: str | None = None
    club: Number | None = None
    bots: bool = False
    read_key: str | None = None
    division: Number | None = None
    around_me: bool = False  # the asker and their neighbours, in place of the leaders


class Winners(BaseRequest, tag="winners"):
    pass


class KeyInfo(BaseRequest, tag="key_info"):
    read_key: str


class Profile(BaseRequest, tag="profile"):
    name: str | None = None


class Streaks(BaseRequest, tag="streaks"):
    pass


class Archive(BaseRequest, tag="archive"):
    variant: str
    date: str
    limit: Limit = 100
    offset: Number = 0


# The league


class Standing(BaseRequest, tag="standing"):
    pass


class Champions(BaseRequest, tag="champions"):
    limit: Limit = 50
    offset: Number = 0


class LeagueRecord(BaseRequest, tag="league_record"):
    name: str


class Away(BaseRequest, tag="away"):
    pass


class SetAway(BaseRequest, tag="set_away"):
    first: str
    last: str
    away: bool = True


# Clubs


class Clubs(BaseRequest, tag="clubs"):
    pass


class Club(BaseRequest, tag="club"):
    club: Number


class ClubCreate(BaseRequest, tag="club_create"):
    name: str
    key: Key | None = None


class ClubJoin(BaseRequest, tag="club_join"):
    code: str


class ClubLeave(BaseRequest, tag="club_leave"):
    club: Number


class ClubRemove(BaseRequest, tag="club_remove"):
    club: Number
    name: str


class ClubNewCode(BaseRequest, tag="club_new_code"):
    club: Number


# Races


class Races(BaseRequest, tag="races"):
    pass


class Race(BaseRequest, tag="race"):
    code: str
    round: Number | None = None  # for the table of that round alone


class RaceScores(BaseRequest, tag="race_scores"):
    code: str


class RaceCreate(BaseRequest, tag="race_create"):
    variant: str
    minutes: Annotated[int, Meta(ge=1, le=60)] = 15
    key: Key | None = None
    difficulty: Difficulty | None = None
    pushes: bool = True  # False for a client that uses `follow` instead


class RaceJoin(BaseRequest, tag="race_join"):
    code: str
    again: bool = False  # after a reconnection: refused, if the player has left or been removed meanwhile
    pushes: bool = True


class RaceStart(BaseRequest, tag="race_start"):
    code: str
    round: Number


class RaceLeave(BaseRequest, tag="race_leave"):
    code: str


class RaceRemove(BaseRequest, tag="race_remove"):
    code: str
    name: str


# Tournaments and challenges


class Tournaments(BaseRequest, tag="tournaments"):
    pass


class Tournament(BaseRequest, tag="tournament"):
    code: str
    limit: Limit = 50
    offset: Number = 0


class TournamentCreate(BaseRequest, tag="tournament_create"):
    name: str
    deals: list[str]  # a variant for each
    minutes: int
    starts_at: str | None = None
    club: Number | None = None
    difficulty: Difficulty | None = None
    key: Key | None = None
    weekly: bool = False
    time_zone: str | None = None  # for a weekly one, and for a `starts_at` without an offset


class TournamentJoin(BaseRequest, tag="tournament_join"):
    code: str


class TournamentCancel(BaseRequest, tag="tournament_cancel"):
    code: str


class TournamentPlay(BaseRequest, tag="tournament_play"):
    code: str
    index: Number


class TournamentSolution(BaseRequest, tag="tournament_solution"):
    code: str
    index: Number


class TournamentArchive(BaseRequest, tag="tournament_archive"):
    code: str
    index: Number
    limit: Limit = 100
    offset: Number = 0


class TournamentShare(BaseRequest, tag="tournament_share"):
    code: str


class Challenge(BaseRequest, tag="challenge"):
    name: str
    deals: list[str]
    difficulty: Difficulty | None = None
    key: Key | None = None


class SetChallenges(BaseRequest, tag="set_challenges"):
    allowed: bool


class Honours(BaseRequest, tag="honours"):
    name: str


Request = (
    About | Register | Login | LinkCode | SetPassword | SignOut | Export | DeleteAccount
    | CodeInfo | QrCode | CheckAddress | Rename | Reminder | BecomeOrganiser
    | Today | Start | Games | Resume | Move | Resign | WayBack | GoBack | Stakes | Lesson
    | Watch | Replay | GameFacts | Hint | Review | Retry | Puzzle | Solution | Share | Outcome
    | Board | Subscribe | Follow | Unsubscribe | Days | Season | Profile | Streaks | Archive
    | SeasonChart | Winners | KeyInfo
    | Standing | Champions | LeagueRecord | Away | SetAway
    | Clubs | Club | ClubCreate | ClubJoin | ClubLeave | ClubRemove | ClubNewCode
    | Races | Race | RaceScores | RaceCreate | RaceJoin | RaceStart | RaceLeave | RaceRemove
    | Tournaments | Tournament | TournamentCreate | TournamentJoin | TournamentCancel | TournamentPlay
    | TournamentSolution | TournamentArchive | TournamentShare | Challenge | SetChallenges | Honours
    | console_requests.Request
)  # fmt: skip
