"""The page's files, held in memory and validated by tag."""

import hashlib
import os
from collections.abc import Iterator
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


class _File(NamedTuple):
    content: bytes
    media_type: str
    tag: str


class Pages:
    def __init__(self, folder: Path) -> None:
        # A request only ever picks from this table, so no path can leave the folder.
        self._files = {f"/static/{path.relative_to(folder).as_posix()}": _load(path) for path in _page_files(folder)}
        if "/static/index.html" in self._files:
            self._files["/"] = self._files.pop("/static/index.html")

    async def get(self, request: Request) -> Response:
        if not (file := self._files.get(request.scope["path"])):
            raise HTTPException(HTTPStatus.NOT_FOUND)
        headers = {"ETag": f"W/{file.tag}"}  # weak, as it also stands for the compressed form
        cached = ",".join(request.headers.getlist("If-None-Match"))
        if file.tag in cached or cached == "*":
            return Response(None, HTTPStatus.NOT_MODIFIED, headers | {"Vary": "Accept-Encoding"})
        return Response(file.content, HTTPStatus.OK, headers, file.media_type)


def _page_files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not _is_for_tools(name)]
        paths = (Path(parent, name) for name in names if not _is_for_tools(name))
        yield from (path for path in paths if path.suffix in _TYPES)


def _is_for_tools(name: str) -> bool:
    """In a checkout, the linters and their settings lie beside the page."""
    return name.startswith(".") or name == "node_modules" or ".config." in name


def _load(path: Path) -> _File:
    content = path.read_bytes()
    return _File(content, _TYPES[path.suffix], f'"{hashlib.sha256(content).hexdigest()[:16]}"')
