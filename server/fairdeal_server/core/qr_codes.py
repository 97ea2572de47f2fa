"""QR codes of links, for the clients and the organiser. segno is imported on use, so that commands start quickly."""

import io


def qr_rows(text: str) -> list[str]:
    """Returns a QR code's rows from the top, with `1` for a dark square.

    The light margin that a scanner needs is included.
    """
    import segno

    return ["".join("1" if is_dark else "0" for is_dark in row) for row in segno.make_qr(text).matrix_iter()]


def qr_blocks(text: str) -> list[str]:
    """Returns a QR code as lines of block characters, to be shown light on dark."""
    import segno

    segno.make_qr(text).terminal(out := io.StringIO(), compact=True)
    return out.getvalue().splitlines()
