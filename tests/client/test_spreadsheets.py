import codecs

from tests.client.command import fairdeal


async def test_a_saved_csv_has_its_byte_order_mark_and_a_piped_one_has_none(server, tmp_path):
    await (await server.player("Zoë")).lose(after=1)
    piped = (await fairdeal("board", "--server", server.url, "--csv", "--date", "ｔｏｄａｙ")).out
    assert piped.startswith("rank,name,")
    assert "Zoë" in piped
    await fairdeal("board", "--server", server.url, "--csv", "--output", file := tmp_path / "board.csv")
    assert file.read_bytes() == codecs.BOM_UTF8 + piped.encode()
    assert "exists already" in (await fairdeal("board", "--server", server.url, "--output", file)).err
