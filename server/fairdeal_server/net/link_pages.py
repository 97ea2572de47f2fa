"""What a path link answers: tags for a chat, and a step on to the page's `#/` view for a browser.

It is no redirect, as a chat would follow that and see only the front page.
"""

import base64
import hashlib
import html
from functools import partial
from urllib.parse import quote, unquote

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from fairdeal_server.context import Context
from fairdeal_server.core.links import LINKS
from fairdeal_server.features.links.previews import SERVER, preview
from fairdeal_server.net.strangers import Strangers
from fairdeal_server.net.unfurling import unfurling_tags

# The browser adds the fragment, which we never see, and the query, so that no key is in what a chat fetches.
_SCRIPT = 'location.replace(document.querySelector("a").href + location.hash.slice(1) + location.search)'
_STYLE = "body { background: #10392b; font: 1.1rem system-ui; margin: 2rem } a { color: #f4efe3 }"
_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{name}</title>
{tags}
<link rel="icon" href="{root}static/icon.svg">
<style>{style}</style>
</head>
<body><a href="{root}#/{view}">Open {name}</a><script>{script}</script></body>
</html>
"""


def _allowed(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


_HEADERS = {
    "Content-Security-Policy": f"default-src 'none'; script-src {_allowed(_SCRIPT)}; style-src {_allowed(_STYLE)}; "
    "img-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Robots-Tag": "noindex",
}


async def link_page(context: Context, strangers: Strangers, http: Request) -> Response:
    # As it was sent: the browser counts those slashes when it works out a relative address.
    sent = http.scope["raw_path"].decode("latin-1").split("/")[2:]
    parts = [unquote(part) for part in sent if part]
    view = "/".join(quote(part, safe="") for part in parts)
    is_public = await strangers.may_read(http)
    settings = context.settings
    shown = await preview(partial(strangers.ask, http), parts) if is_public else SERVER
    page = _PAGE.format(
        name=html.escape(settings.name),
        tags=unfurling_tags(settings.name, strangers.home(http), LINKS + view if is_public else "", shown),
        root="../" * len(sent),  # relative, as a proxy may have taken a sub-path off
        view=view,
        style=_STYLE,
        script=_SCRIPT,
    )
    return HTMLResponse(page, headers=_HEADERS)
