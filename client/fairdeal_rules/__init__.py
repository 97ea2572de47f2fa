"""The rules of Fairdeal's games, by which its server judges every move. They do no I/O, and read no clock.

The names that this module exports are public, and docs/rules-library.md describes them. Its submodules are not.
"""

from fairdeal_rules.moves import IllegalMove
from fairdeal_rules.position import Position
from fairdeal_rules.variants import UnknownVariant

__all__ = ["IllegalMove", "Position", "UnknownVariant"]
