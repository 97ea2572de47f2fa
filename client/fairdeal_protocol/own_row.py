"""Where the asker's own row goes beside a page of a table. Not public."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from fairdeal_protocol.rows import BoardRow, SeasonRow, TournamentRow

Row_co = TypeVar("Row_co", bound=BoardRow | SeasonRow | TournamentRow, covariant=True)


class TablePage(Protocol[Row_co]):
    @property
    def offset(self) -> int: ...
    @property
    def rows(self) -> Sequence[Row_co]: ...
    @property
    def me(self) -> Row_co | None: ...


def is_mine(page: TablePage[Row_co], row: BoardRow | SeasonRow | TournamentRow) -> bool:
    return page.me is not None and row.name == page.me.name


def rows_with_mine(page: TablePage[Row_co]) -> list[Row_co]:
    """Returns the page, with the asker's own row before or after it if it lies on another."""
    rows = list(page.rows)
    if page.me is None or any(is_mine(page, row) for row in rows):
        return rows
    return [page.me, *rows] if rows and page.offset and page.me.rank <= rows[0].rank else [*rows, page.me]
