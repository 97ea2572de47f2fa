"""Known wins for a few numbered deals. None is shortest."""

import json
from pathlib import Path

LINES = {
    (case["variant"], case["deal"]): case["line"]
    for case in map(json.loads, (Path(__file__).parents[1] / "data/winning-lines.jsonl").read_text().splitlines())
}


def winning_line(variant, number):
    return list(LINES[variant, number])


def numbers_with_lines(variant):
    return [number for name, number in LINES if name == variant]
