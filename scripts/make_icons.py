"""Draws the home-screen icons from client/web/icon.svg. Needs Chromium. Run it after changing that file."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

WEB = Path(__file__).resolve().parents[1] / "client" / "web"
FELT = "#1b6046"
# Pixels, background, and the picture's share of the width. A phone cuts the last two to a shape of its own.
ICONS = {
    "192": (192, "none", 100),
    "512": (512, "none", 100),
    "maskable": (512, FELT, 78),
    "apple": (180, FELT, 100),
}


def main() -> None:
    (WEB / "icons").mkdir(exist_ok=True)
    picture = (WEB / "icon.svg").read_text("utf-8")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, (pixels, background, share) in ICONS.items():
            page.set_viewport_size({"width": pixels, "height": pixels})
            body = f"margin: 0; height: 100vh; display: grid; place-items: center; background: {background}"
            page.set_content(f"<style>body {{ {body} }} svg {{ width: {share}% }}</style>{picture}")
            page.screenshot(path=WEB / "icons" / f"{name}.png", omit_background=True)


if __name__ == "__main__":
    main()
