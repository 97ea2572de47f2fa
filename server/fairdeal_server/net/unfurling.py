"""The tags from which a chat draws a link's card."""

import html

from fairdeal_server.features.links.previews import Preview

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
