"""What a move costs the page's main thread, in CPU time from a trace of Chromium. Needs the `dev` extras.

python -m benchmarks.frames [--against 543d5fd]
"""

import argparse
import asyncio
import json
import mimetypes
import shutil
import subprocess
import tempfile
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import Browser, Page, Route, ViewportSize, async_playwright

from benchmarks.load.measuring import print_head, print_row
from tests.support.lines import winning_line
from tests.support.server import ScratchServer

DEALS = {"vineyard": 3, "grandfather": 1}
SCREENS: dict[str, ViewportSize] = {"phone": {"width": 360, "height": 640}, "desktop": {"width": 1280, "height": 720}}
KEYS = {"w": "s", "f": "f"} | {f"t{pile}": key for pile, key in enumerate("1234567890qwertyuiop", 1)}
FLIGHT_SECONDS = 0.4
COLUMNS = ("to its first frame", "longest task", "all of it", "of that, style and layout")
# Styles that depend on a container's size are worked out during layout, so the two can't be told apart.
STYLE_AND_LAYOUT = ("UpdateLayoutTree", "Layout")


def git(*arguments: str) -> bytes:
    return subprocess.run(["git", *arguments], cwd=Path(__file__).parents[1], check=True, capture_output=True).stdout


async def serve_from(revision: str, page: Page) -> None:
    """Gives the browser that revision's page, which then talks to today's server."""
    names = git("ls-tree", "-r", "--name-only", revision).decode().splitlines()
    folder = next(name for name in names if name.endswith("/index.html")).removesuffix("index.html")

    async def answer(route: Route) -> None:
        name = folder + (urlsplit(route.request.url).path.removeprefix("/static").lstrip("/") or "index.html")
        await route.fulfill(body=git("show", f"{revision}:{name}"), content_type=mimetypes.guess_type(name)[0])

    await page.context.grant_permissions(["local-network-access"])
    await page.route("**/*", answer)


async def trace(browser: Browser, page: Page, moves: list[str]) -> list[dict[str, Any]]:
    """A move lasts from its last key until its answer is shown and its card has landed."""
    await browser.start_tracing(page=page, categories=["devtools.timeline", "disabled-by-default-devtools.timeline"])
    for version, move in enumerate(moves, 1):
        keys = ["d"] if move == "draw" else [KEYS.get(place) for place in move.partition("x")[0].split("-")]
        empty = await page.evaluate(
            "[...document.querySelectorAll('.tableau .pile')].findIndex(p => p.matches('.empty'))"
        )
        *pick, last = (key or KEYS[f"t{empty + 1}"] for key in keys)
        await page.keyboard.type("".join(pick))
        await page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        await page.evaluate("console.timeStamp('begin')")
        await page.keyboard.press(last)
        await asyncio.sleep(FLIGHT_SECONDS)
        while await page.evaluate("document.querySelector('.stage').dataset.version") != str(version):
            await asyncio.sleep(FLIGHT_SECONDS)
        await page.evaluate("Promise.allSettled(document.getAnimations().map(flight => flight.finished))")
        await page.evaluate("console.timeStamp('end')")
    events: list[dict[str, Any]] = json.loads(await browser.stop_tracing())["traceEvents"]
    return events


def costs(events: list[dict[str, Any]]) -> list[tuple[float, ...]]:
    """`COLUMNS` for each move, in microseconds. `tdur` is an event's time on its thread's own CPU clock."""
    events = sorted(events, key=lambda event: event["ts"])
    stamps = [event for event in events if event["name"] == "TimeStamp"]
    main = [event for event in events if (event["pid"], event["tid"]) == (stamps[0]["pid"], stamps[0]["tid"])]
    moves: list[tuple[float, ...]] = []
    for begin, end in zip(stamps[::2], stamps[1::2], strict=True):
        during = [event for event in main if begin["ts"] <= event["ts"] < end["ts"] and "tdur" in event]
        pressed = next(event["ts"] for event in during if event["args"].get("data", {}).get("type") == "keydown")
        drawn = next(event["ts"] for event in during if event["name"] == "Commit" and event["ts"] > pressed)
        tasks = [event for event in during if event["name"] == "RunTask" and event["ts"] + event["dur"] > pressed]
        moves.append(
            (
                sum(task["tdur"] for task in tasks if task["ts"] <= drawn),
                max(task["tdur"] for task in tasks),
                sum(task["tdur"] for task in tasks),
                sum(event["tdur"] for event in during if event["name"] in STYLE_AND_LAYOUT),
            )
        )
    return moves


async def compare(options: argparse.Namespace, server: ScratchServer, browser: Browser) -> None:
    player = await server.player("Ann")
    print_head(f"Main-thread CPU ms, the median of {options.moves} moves", "game", "screen", "page", *COLUMNS)
    for variant, deal in DEALS.items():
        for screen in [options.screen] if options.screen else SCREENS:
            for revision in dict.fromkeys([options.against, None]):
                page = await browser.new_page(viewport=SCREENS[screen], service_workers="block")
                await page.add_init_script(f"localStorage.setItem('fairdeal:/:token', '{player.token}')")
                if revision:
                    await serve_from(revision, page)
                game = await player.get("start", variant=variant, deal=deal)
                await page.goto(f"{server.http_url.rstrip('/')}/#/game/{game['game']}")
                await page.wait_for_selector(".stage .card", timeout=0)
                moves = costs(await trace(browser, page, winning_line(variant, deal)[: options.moves]))
                times = (median(column) / 1000 for column in zip(*moves, strict=True))
                print_row(variant, screen, revision or "this checkout", *times)
                await page.close()


async def run(options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        server = await ScratchServer(data_dir=Path(folder)).start()
        async with async_playwright() as playwright:
            flags = ["--disable-gpu", "--no-proxy-server", "--disable-background-networking"]
            browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
            await compare(options, server, browser)
        await server.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--against", metavar="REVISION", help="measure this release's page too")
    parser.add_argument("--screen", choices=SCREENS, help="only this screen")
    parser.add_argument("--moves", type=int, choices=range(1, 31), default=20, metavar="1..30")
    asyncio.run(run(parser.parse_args()))


if __name__ == "__main__":
    main()
