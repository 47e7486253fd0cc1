"""The web app manifest, with which a phone puts the site on its home screen."""

import json

NIGHT = "#141a33"


def manifest(name: str) -> bytes:
    """Its addresses are relative, so that a proxy may use any path."""
    icons = [
        {"src": f"static/icon-{n}.png", "sizes": f"{n}x{n}", "type": "image/png", "purpose": use}
        for n in (192, 512)
        for use in ("any", "maskable")
    ]
    return json.dumps(
        {
            "name": name,
            "start_url": "./",
            "scope": "./",
            "display": "standalone",
            "background_color": NIGHT,
            "theme_color": NIGHT,
            "icons": icons,
        }
    ).encode()
