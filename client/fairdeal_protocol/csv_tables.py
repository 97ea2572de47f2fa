"""Boards and seasons as CSV, for the client's commands and for the server. Not public.

The page writes the same columns, in web/lib/csv.js. A file for Excel needs the encoding `utf-8-sig`.
"""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from fairdeal_protocol.own_row import is_mine, rows_with_mine
from fairdeal_protocol.replies import Board, Season

# Control codes, line separators, and the marks that turn the direction of the rest of a line.
UNSAFE_CHARACTERS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

# A spreadsheet that expects semicolons begins a new cell at each, even inside quotes.
_FORMULA_START = re.compile(r"""(?:^|(?<=;))(?=[\s"]*[-=+@＝＋－＠])""")
_OF_BOARD_ROW = ("rank", "name", "status", "moves", "time_ms", "home", "points", "game")
_OF_BOARD = ("variant", "date", "par")
_OF_SEASON_ROW = ("rank", "name", "points", "played", "wins")
_OF_SEASON = ("variant", "period", "first", "last")


def boards_csv(boards: Iterable[Board]) -> str:
    return _csv(boards, _OF_BOARD_ROW, _OF_BOARD)


def season_csv(season: Season) -> str:
    return _csv([season], _OF_SEASON_ROW, _OF_SEASON)


def _csv(tables: Iterable[Board | Season], of_row: Sequence[str], of_table: Sequence[str]) -> str:
    writer = csv.writer(text := io.StringIO())
    writer.writerow([*of_row, *of_table, "me"])
    for table in tables:
        common = [getattr(table, column) for column in of_table]
        for row in rows_with_mine(table):
            own = {column: getattr(row, column) for column in of_row}
            if isinstance(table, Board) and (table.annulled or table.rest_day):
                own["points"] = None
            cells = [*own.values(), *common, int(is_mine(table, row))]
            writer.writerow(map(_not_a_formula, cells))
    return text.getvalue()


def _not_a_formula(cell: object) -> object:
    """Keeps a cell as text. A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first."""
    if not isinstance(cell, str):
        return cell
    return _FORMULA_START.sub("'", UNSAFE_CHARACTERS.sub("", cell))
