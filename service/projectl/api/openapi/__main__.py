import sys

from ...settings import Settings
from ..app import build_app

if __name__ == "__main__":
    # Writing the document needs no Redis, so this address is never used.
    app = build_app(Settings("unix:///dev/null"))
    sys.stdout.buffer.write(app.view_functions["get_openapi"]().data)  # type: ignore[union-attr]
