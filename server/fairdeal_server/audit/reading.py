"""Reads an archive, or says why the file is none."""

import json

import msgspec

from fairdeal_protocol import text_files
from fairdeal_protocol.archive import ARCHIVE_FORMAT, ArchiveFile

_NOT_ONE = "This isn't an archive. `fairdeal archive DATE` saves one"


class BadArchive(ValueError):
    """The file can't be checked at all."""


def read_archive(content: bytes) -> ArchiveFile:
    parsed = _parsed(content)
    if not isinstance(parsed, dict) or "fairdeal_archive" not in parsed:
        raise BadArchive(_NOT_ONE)
    if isinstance(found := parsed["fairdeal_archive"], int) and found > ARCHIVE_FORMAT:
        raise BadArchive("This archive is in a newer format. Upgrade Fairdeal to check it")
    try:
        archive = msgspec.convert(parsed, ArchiveFile)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadArchive(f"The archive has the wrong shape. {str(error).replace('$.', '')[:200]}") from None
    if archive.fairdeal_archive != ARCHIVE_FORMAT or not archive.deals:
        raise BadArchive(_NOT_ONE)
    return archive


def _parsed(content: bytes) -> object:
    try:
        # The standard parser, as it names the line.
        parsed = json.loads(text_files.decode(content), object_pairs_hook=_without_repeats)
        json.dumps(parsed, ensure_ascii=False).encode()  # an escape can spell half a character
    except json.JSONDecodeError as error:
        if "fairdeal_archive" not in error.doc:
            raise BadArchive(_NOT_ONE) from None
        raise BadArchive(f"This isn't whole JSON. Line {error.lineno}, column {error.colno}: {error.msg}") from None
    except UnicodeError:
        raise BadArchive("This isn't UTF-8 text. If it is compressed, unpack it first") from None
    except BadArchive:
        raise
    except (ValueError, RecursionError):  # a number of thousands of digits, or brackets without end
        raise BadArchive(_NOT_ONE) from None
    return parsed


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Refuses a field that is given twice, as a reader could be shown one value while the other is checked."""
    fields: dict[str, object] = {}
    for name, value in pairs:
        if name in fields:
            raise BadArchive(f"The field {name[:40]!r} is given twice")
        fields[name] = value
    return fields
