"""How hard a deal is, by its detours: the moves of par that neither draw a card nor send one home."""

DIFFICULTIES = ("easy", "medium", "hard")

# The fewest detours of a medium deal, and of a hard one. They cut each game's winnable deals roughly into thirds.
_STEPS = {"vineyard": (33, 40), "grandfather": (10, 12), "grandfather-strict": (37, 41)}


def difficulty(variant: str, detours: int) -> str:
    return DIFFICULTIES[sum(detours >= step for step in _STEPS[variant])]


def detours_for(variant: str, level: str) -> range:
    """The detours that a daily of this difficulty may have. Deals that nearly play themselves are left out."""
    medium, hard = _STEPS[variant]
    width = hard - medium
    edges = (medium - width, medium, hard, hard + 3 * width)
    index = DIFFICULTIES.index(level)
    return range(edges[index], edges[index + 1])
