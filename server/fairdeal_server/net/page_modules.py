"""What the page's modules import, so that a browser can ask for them all at once instead of level by level."""

import posixpath
import re
from collections.abc import Iterable, Mapping

# `import "./a.js"`, `import … from "./a.js"` or `export … from "./a.js"` at the start of a line. No `import()`.
_STATIC_IMPORT = re.compile(r'^(?:import|export)\s+(?:[\w\s{},*$]+?\sfrom\s+)?"(\.[^"]+)"', re.MULTILINE)


def import_graph(files: Mapping[str, bytes]) -> dict[str, list[str]]:
    """Returns each module's path, and the paths of those that it imports."""
    return {
        path: [
            posixpath.normpath(posixpath.join(posixpath.dirname(path), target))
            for target in _STATIC_IMPORT.findall(content.decode())
        ]
        for path, content in files.items()
        if path.endswith(".js")
    }


def needed_by(entries: Iterable[str], graph: Mapping[str, list[str]]) -> list[str]:
    """Returns the entries and all that they import.

    What an earlier entry needs comes before what only a later one does.
    """
    needed: dict[str, None] = {}

    def add(path: str) -> None:
        if path not in needed:
            needed[path] = None
            for imported in graph.get(path, ()):
                add(imported)

    for entry in entries:
        add(entry)
    return list(needed)
