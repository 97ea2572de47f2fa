"""Links to pass on. A chat never sees what follows `#`, so these name their view in the path."""

from urllib.parse import quote, urlencode

from fairdeal_server.settings import Settings


def path_link(settings: Settings, *parts: str | int, club: int | None = None, key: str | None = None) -> str | None:
    """Leads to the page's `#/PART/PART?club=…&key=…`. None if the server doesn't know its public address.

    The first part is a view that net/link_pages.py lists. Never give it an invitation or another one-time code.
    """
    if not settings.public_url:
        return None
    path = "/".join(quote(str(part), safe="") for part in parts)
    query = urlencode({name: value for name, value in {"club": club, "key": key}.items() if value})
    return f"{settings.public_url}/{path}{'?' if query else ''}{query}"
