"""What a path link answers: tags from which a chat draws a card, and a step on to the page's `#/` view for a browser.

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
from fairdeal_server.features.links.previews import SERVER, Preview, preview
from fairdeal_server.net.http_visitors import HttpVisitors

PICTURE = "icons/preview.png"  # scripts/make_icons.py draws it
_PICTURE_SIZE = 1200, 630


def unfurling_tags(server_name: str, home: str, path: str, preview: Preview) -> str:
    title = " · ".join(filter(None, [preview.title, server_name]))
    picture = f"{home}/static/{PICTURE}"
    open_graph = {
        "type": "website",
        "site_name": server_name,
        "title": title,
        "description": preview.description,
        "url": f"{home}/{path}",
        "image": picture,
        "image:width": _PICTURE_SIZE[0],
        "image:height": _PICTURE_SIZE[1],
        "image:alt": "A fan of playing cards",
    }
    twitter = {"card": "summary_large_image", "title": title, "description": preview.description, "image": picture}
    return "\n".join(
        f'<meta {attribute}="{prefix}:{name}" content="{html.escape(str(value))}">'
        for attribute, prefix, tags in (("property", "og", open_graph), ("name", "twitter", twitter))
        for name, value in tags.items()
    )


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


async def link_page(context: Context, visitors: HttpVisitors, http: Request) -> Response:
    # As it was sent: the browser counts those slashes when it works out a relative address.
    sent = http.scope["raw_path"].decode("latin-1").split("/")[2:]
    parts = [unquote(part) for part in sent if part]
    view = "/".join(quote(part, safe="") for part in parts)
    is_public = await visitors.may_read(http)
    settings = context.settings
    shown = await preview(partial(visitors.ask, http), parts) if is_public else SERVER
    page = _PAGE.format(
        name=html.escape(settings.name),
        tags=unfurling_tags(settings.name, visitors.home(http), LINKS + view if is_public else "", shown),
        root="../" * len(sent),  # relative, as a proxy may have taken a sub-path off
        view=view,
        style=_STYLE,
        script=_SCRIPT,
    )
    return HTMLResponse(page, headers=_HEADERS)
