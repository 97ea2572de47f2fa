"""Every game that the server knows, by name."""

from fairdeal_server.rules.grandfather import Grandfather, StrictGrandfather
from fairdeal_server.rules.variant import Variant
from fairdeal_server.rules.vineyard import Vineyard
from fairdeal_server.text import plain_choice

VARIANTS: dict[str, Variant] = {variant.name: variant for variant in (Vineyard(), Grandfather(), StrictGrandfather())}


class UnknownVariant(ValueError):
    pass


def find_variant(typed: str) -> Variant:
    """Takes a name or a title as people type it: `Grandfather_Strict`, `tvete's grandfather`."""
    letters = _letters(typed)
    for variant in VARIANTS.values():
        if letters in (_letters(variant.name), _letters(variant.title)):
            return variant
    raise UnknownVariant(f"There is no game called {typed[:40]!r}. The games are {', '.join(VARIANTS)}")


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, plain_choice(text)))
