"""The settings, each of which is on or off."""

from fairdeal_client.tui.dialogs import Choice
from fairdeal_client.tui.keys import Shortcut
from fairdeal_client.tui.menu import Item
from fairdeal_client.tui.page import Page

_SWITCHES = {
    "safe_cards_home": "Send safe cards home by themselves",
    "only_place": "Play a card that has only one place to go",
    "azerty": "AZERTY: the top row is digits without Shift",
}
_ADVICE = "A safe card costs nothing, as each must go home anyway. A card's only move isn't always a good one."


def settings_key(page: Page) -> Shortcut:
    return Shortcut("m", "settings", lambda: _change_settings(page))


async def _change_settings(page: Page) -> None:
    settings, name = page.session.settings, None
    while True:
        items = [
            Item(f"[{'x' if getattr(settings.preferences, switch) else ' '}] {label}", switch, str(place))
            for place, (switch, label) in enumerate(_SWITCHES.items(), 1)
        ]
        if not (name := await page.ask(Choice("Settings", _ADVICE, items, start_at=name))):
            return
        settings.choose(name, not getattr(settings.preferences, name))
