"""The pages for people: the browser client and the interactive reference."""

from pathlib import Path

import flask_swagger_ui
from flask import Flask, Response, abort, request

_WEB = Path(__file__).parents[1] / "web"
_SWAGGER = Path(flask_swagger_ui.__file__).parent / "dist"

# Not left to `mimetypes`, which reads the machine's own tables. A browser runs no module of the wrong type.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# Trusted Types make the browser refuse any string as markup.
_CLIENT_POLICY = f"{_POLICY}; img-src 'self'; require-trusted-types-for 'script'; trusted-types 'none'"
# Swagger UI's style sheet holds its icons as data URLs.
_REFERENCE_POLICY = f"{_POLICY}; img-src 'self' data:"


def serve_pages(app: Flask) -> None:
    """Add `/`, `/docs` and their files under `/static`."""
    assets = {path.relative_to(_WEB).as_posix(): path for path in _WEB.rglob("*") if path.suffix in _MEDIA_TYPES}
    assets |= {f"docs/{name}": _SWAGGER / name for name in ("swagger-ui-bundle.js", "swagger-ui.css")}

    @app.get("/")
    def get_client() -> Response:
        return _send(_WEB / "index.html", "text/html", _CLIENT_POLICY)

    @app.get("/docs")
    def get_reference() -> Response:
        return _send(_WEB / "docs" / "index.html", "text/html", _REFERENCE_POLICY)

    @app.get("/static/<path:name>")
    def get_asset(name: str) -> Response:
        path = assets.get(name) or abort(404)
        return _send(path, _MEDIA_TYPES[path.suffix], _POLICY)


def _send(path: Path, media_type: str, policy: str) -> Response:
    """The ETag is a hash of the content, so that all instances agree on it and an upgrade shows at once."""
    headers = {"Cache-Control": "no-cache", "Content-Security-Policy": policy, "Referrer-Policy": "no-referrer"}
    response = Response(path.read_bytes(), headers=headers, mimetype=media_type)
    response.add_etag()
    response.make_conditional(request)
    return response
