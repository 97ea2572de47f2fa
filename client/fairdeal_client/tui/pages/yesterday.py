"""The way back to the player's results of the day before, once their reviews show better moves."""

from collections.abc import Sequence

from fairdeal_client.client import Client
from fairdeal_client.tui.dialogs import Choice, numbered
from fairdeal_client.tui.page import Page
from fairdeal_client.tui.pages.replay import ReplayPage
from fairdeal_client.wording import outcome
from fairdeal_protocol.rows import GameRow


async def yesterdays_games(client: Client, today: str) -> list[GameRow]:
    day = next((day for day in (await client.days(limit=2)).rows if day.date < today), None)
    mine = [deal.mine for deal in day.deals] if day and day.closed else []
    return [game for game in mine if game and game.status in ("won", "lost")]


async def review_one(page: Page, games: Sequence[GameRow]) -> None:
    options = [
        (f"{page.session.title(game.variant)}: {outcome(game.status, game.moves, game.home, game.par)}", game)
        for game in games
    ]
    if game := games[0] if len(games) == 1 else await page.ask(Choice("Which game?", "", numbered(options))):
        await page.ask(ReplayPage(await page.client.replay(game.game), review=True))
