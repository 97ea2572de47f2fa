"""Path links, as a chat fetches them."""

import struct
from html.parser import HTMLParser
from urllib.parse import urljoin

from msgspec import structs

from tests.support.http import fetch
from tests.support.keys import make_key

HOME = "https://example.org/cards"
NAME = '"><b>A & {tags}'


class Card(HTMLParser):
    def __init__(self, body):
        super().__init__()
        self.tags, self.elements, self.link = {}, set(), None
        self.feed(body.decode())

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        self.elements.add(tag)
        self.link = self.link or (tag == "a" and found["href"])
        if (name := found.get("property") or found.get("name", "")).startswith(("og:", "twitter:")):
            self.tags[name] = found["content"]


async def card(server, path, **options):
    response = await fetch(server, path, **options)
    assert (response.status, response.headers["Referrer-Policy"]) == (200, "no-referrer"), path
    return Card(response.body)


def change(server, **settings):
    server.app.context.live_settings.current = structs.replace(server.app.context.settings, **settings)


async def test_a_link_says_what_it_leads_to_unless_the_server_is_private(server, ann):
    change(server, name=NAME, public_url=HOME)
    closed = await ann.lose(after=2)
    await server.advance(hours=14)
    still_secret = await ann.lose(after=2)
    room = (await ann.get("race_create", variant="vineyard"))["code"]
    cup = await ann.get(
        "tournament_create", name="<b>Cup", deals=["vineyard"], minutes=10, starts_at="2027-01-01T10:00"
    )
    club = await ann.get("club_create", name="Hidden")
    key = make_key(server, club["club"]).secret
    titles = {
        "board/vineyard/2026-12-25": "Vineyard, 2026-12-25: the board",
        "board/vineyard": "Vineyard, today's board",
        "board/Send%20money/now": "The day's board",
        "daily/vineyard/2026-12-26": "Vineyard, 2026-12-26: the deal",
        "season/overall/month": "Overall, the month's table",
        f"replay/{closed['game']}": "A replay of Ann's game",
        f"replay/{still_secret['game']}": "A replay",
        f"replay/{'9' * 30}": "A replay",
        f"race/{room}": "A race with Ann",
        f"race/{club['code']}": "A race",
        f"tournament/{cup['code']}": "<b>Cup",
        "join": "An invitation to a club",
    }
    for view, title in titles.items():
        shown = await card(server, f"/to/{view}?club={club['club']}&key={key}")
        assert shown.tags["og:title"] == shown.tags["twitter:title"] == f"{title} · {NAME}"
        assert (shown.tags["og:url"], "b" in shown.elements) == (f"{HOME}/to/{view}", False)
        assert urljoin(f"{HOME}/to/{view}", shown.link) == f"{HOME}/#/{view}"
    assert len((await ann.get("race_join", code=f"{HOME}/to/race/{room}?from=chat"))["players"]) == 1
    assert (await ann.get("code_info", code=f"{HOME}/to/join?from=chat#/{club['code']}"))["kind"] == "club"

    front = await card(server, "/")
    assert (front.tags["og:title"], front.tags["og:url"], "b" in front.elements) == (NAME, f"{HOME}/", False)
    picture = await fetch(server, front.tags["og:image"].removeprefix(HOME))
    size = tuple(int(front.tags[f"og:image:{side}"]) for side in ("width", "height"))
    assert (picture.headers["Content-Type"], struct.unpack(">II", picture.body[16:24])) == ("image/png", size)

    change(server, public_boards=False)
    for view in titles:
        assert (await card(server, f"/to/{view}?club={club['club']}&key={key}")).tags == front.tags
    for odd in ("", "%22%3E%3Cb%3E", "a%2Fb/%ff%00", '"><b>', "board/vineyard/"):
        shown = await card(server, f"/to/{odd}")
        assert "b" not in shown.elements
        assert urljoin(f"{HOME}/to/{odd}", shown.link).startswith(f"{HOME}/#/")


async def test_without_a_public_address_the_request_says_where_the_server_is(start_server):
    forwarded = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "cards.example"}
    server = await start_server()
    assert (await card(server, "/")).tags["og:url"] == f"{server.http_url}/"
    assert (await card(server, "/", headers={"Host": 'a"b/c'})).tags["og:url"] == "http://localhost/"
    assert (await card(server, "/to/board", headers=forwarded)).tags["og:url"] == "https://cards.example/to/board"


async def test_a_shared_result_links_to_its_board(server, ann):
    game = (await ann.win())["game"]
    shared = await ann.get("share", game=game)
    assert (shared["path"], "/to/" in shared["text"]) == ("to/board/vineyard/2026-12-25", False)
    change(server, public_url=HOME)
    shared = await ann.get("share", game=game, whole_day=True)
    assert (shared["path"], shared["text"].splitlines()[-1]) == (None, f"{HOME}/to/board/vineyard/2026-12-25")
