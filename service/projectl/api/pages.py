"""The pages for people: the browser client, its embeddable table and the interactive reference."""

from pathlib import Path

import flask_swagger_ui
from flask import Flask, Response, abort, request

from ..pictures import theme

_WEB = Path(__file__).parents[1] / "web"
_SWAGGER = Path(flask_swagger_ui.__file__).parent / "dist"

# Not left to `mimetypes`, which reads the machine's own tables. A browser runs no module of the wrong type.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

_OWN_FILES = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'"
)
# Trusted Types make the browser refuse any string as markup.
_OWN_MARKUP = "img-src 'self'; require-trusted-types-for 'script'; trusted-types 'none'"
_POLICY = f"{_OWN_FILES}; frame-ancestors 'none'"
_CLIENT_POLICY = f"{_POLICY}; {_OWN_MARKUP}"
# The one page that may be framed. It has no token but the one that the framing site gives it.
_EMBED_POLICY = f"{_OWN_FILES}; {_OWN_MARKUP}"
# Swagger UI's style sheet holds its icons as data URLs.
_REFERENCE_POLICY = f"{_POLICY}; img-src 'self' data:"

# It works as a module and as a classic script, whose relative imports fail if it comes from another origin.
_EMBED_SCRIPT = b"""import(document.currentScript
  ? new URL("static/embed/element.js", document.currentScript.src).href
  : "./static/embed/element.js");
"""


def serve_pages(app: Flask) -> None:
    """Add `/`, `/docs`, `/sdk.js`, `/embed.js`, `/embed/ID` and their files under `/static`."""
    # In a checkout, `sdk` is a link, which `rglob` does not follow.
    files = [*_WEB.rglob("*"), *_WEB.glob("sdk/src/*")]
    assets = {path.relative_to(_WEB).as_posix(): path for path in files if path.suffix in _MEDIA_TYPES}
    assets |= {f"docs/{name}": _SWAGGER / name for name in ("swagger-ui-bundle.js", "swagger-ui.css")}
    colors = _color_sheet().encode()

    @app.get("/")
    def get_client() -> Response:
        return _send((_WEB / "index.html").read_bytes(), "text/html", _CLIENT_POLICY)

    @app.get("/docs")
    def get_reference() -> Response:
        return _send((_WEB / "docs" / "index.html").read_bytes(), "text/html", _REFERENCE_POLICY)

    @app.get("/sdk.js")
    def get_sdk() -> Response:
        return _send(b'export * from "./static/sdk/src/index.js";\n', _MEDIA_TYPES[".js"], _POLICY)

    @app.get("/embed.js")
    def get_embed_script() -> Response:
        return _send(_EMBED_SCRIPT, _MEDIA_TYPES[".js"], _POLICY)

    @app.get("/embed/<game_id>")
    def get_embed(game_id: str) -> Response:
        """The page reads the id from its address, and says so itself if there is no such game."""
        return _send((_WEB / "embed" / "index.html").read_bytes(), "text/html", _EMBED_POLICY)

    @app.get("/static/<path:name>")
    def get_asset(name: str) -> Response:
        if name == "styles/colors.css":
            return _send(colors, "text/css", _POLICY)
        path = assets.get(name) or abort(404)
        return _send(path.read_bytes(), _MEDIA_TYPES[path.suffix], _POLICY)


def consent_page() -> Response:
    """Where a person lets an app sign them in. No other page may frame it, and so trick them into a click."""
    response = _send((_WEB / "consent" / "index.html").read_bytes(), "text/html", _CLIENT_POLICY)
    response.headers["X-Frame-Options"] = "DENY"
    return response


def _color_sheet() -> str:
    """The theme as CSS variables."""
    page = {
        "page": theme.PAGE,
        "panel": theme.PANEL,
        "sunk": theme.SUNK,
        "line": theme.LINE,
        "ink": theme.INK,
        "ink-on-cards": theme.INK,  # The dark theme changes `ink`, but not the cards.
        "muted": theme.MUTED,
        "felt": theme.FELT,
        "on-felt": theme.ON_FELT,
        "gold": theme.GOLD,
    }
    rules = {":root": page | {f"seat-{seat}": color for seat, color in enumerate(theme.SEATS)}}
    rules |= {f".shape-{shape}": colors._asdict() for shape, colors in theme.PIECES.items()}
    rules |= {f".card.{name}, .marker.{name}": colors._asdict() for name, colors in theme.CARD_STOCKS.items()}
    return "".join(
        f"{selector} {{ {' '.join(f'--{name}: {color};' for name, color in variables.items())} }}\n"
        for selector, variables in rules.items()
    )


def _send(content: bytes, media_type: str, policy: str) -> Response:
    """The ETag is a hash of the content, so that all instances agree on it and an upgrade shows at once."""
    headers = {"Cache-Control": "no-cache", "Content-Security-Policy": policy, "Referrer-Policy": "no-referrer"}
    response = Response(content, headers=headers, mimetype=media_type)
    response.add_etag()
    response.make_conditional(request)
    return response
