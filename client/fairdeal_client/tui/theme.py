"""The colours of the pages, on a terminal that has enough of them."""

from textual.theme import Theme

FELT = Theme(
    name="felt",
    primary="#f2c94c",
    accent="#f2c94c",
    success="#8fe3a5",
    warning="#f2c94c",
    error="#ffa599",
    foreground="#f1f5ee",
    background="#124a2c",
    surface="#0b2b1a",
    panel="#0b2b1a",
    variables={"muted": "#a3c9b0", "cursor-ink": "#16181d"},
)
