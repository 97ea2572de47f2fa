import codecs

from fairdeal_client.text import align, harmless
from fairdeal_protocol.csv_tables import season_csv
from fairdeal_protocol.replies import Season
from fairdeal_protocol.rows import SeasonRow
from tests.client.command import fairdeal


async def test_a_saved_csv_has_its_byte_order_mark_and_a_piped_one_has_none(server, tmp_path):
    await (await server.player("Zoë")).lose(after=1)
    piped = (await fairdeal("board", "--server", server.url, "--csv", "--date", "ｔｏｄａｙ")).out
    assert piped.startswith("rank,name,")
    assert "Zoë" in piped
    await fairdeal("board", "--server", server.url, "--csv", "--output", file := tmp_path / "board.csv")
    assert file.read_bytes() == codecs.BOM_UTF8 + piped.encode()
    assert "exists already" in (await fairdeal("board", "--server", server.url, "--output", file)).err


def test_a_name_is_no_formula_where_semicolons_separate_the_cells():
    row = SeasonRow(1, "x;=1+1;", 100, 1, 1, False)
    text = season_csv(Season("vineyard", "all", None, None, None, False, 0, 1, None, [row]))
    assert text.splitlines()[1].split(";")[1] == "'=1+1"


def test_a_hebrew_name_is_isolated_from_the_figures_beside_it():
    (line,) = align([("1", "דנה", "100")], "><>")
    assert harmless(line) == "1  \u2068דנה\u2069  100"
    assert harmless("\u2068open \u202e\x1b[2J") == "open [2J"
