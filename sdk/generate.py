"""Rewrites openapi/openapi.json from the server's code, and both SDKs' generated files from that.

python sdk/generate.py [--check]
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from generator.document import Schema, without_enums
from generator.errors import write_errors
from generator.models import write_models
from generator.operations import ASYNC, SYNC, spread_bodies, write_operations
from generator.typescript import errors, operations, types

REPO = Path(__file__).resolve().parents[1]
PACKAGE = REPO / "sdk" / "projectl_sdk"
TYPESCRIPT = REPO / "sdk" / "typescript"
REQUIRED = REPO / "sdk" / "generator" / "required-fields.txt"
MARK = "Generated from openapi/openapi.json by sdk/generate.py. Do not edit.\n"


def generate() -> dict[Path, str]:
    text = _python("projectl.api.openapi")
    document = without_enums(json.loads(text))
    required = {model: fields for model, *fields in map(str.split, REQUIRED.read_text("utf-8").splitlines())}
    sources = {
        PACKAGE / "_version.py": f"__version__ = {document['info']['version']!r}\n",
        PACKAGE / "models.py": write_models(document, spread_bodies(document), required),
        PACKAGE / "errors.py": write_errors(document),
        PACKAGE / "_operations.py": write_operations(document, SYNC),
        PACKAGE / "_async_operations.py": write_operations(document, ASYNC),
    }
    python = {path: _tidy(path, code) for path, code in sources.items()}
    listed = "".join(" ".join([model, *fields]) + "\n" for model, fields in sorted(required.items()))
    return {REPO / "openapi" / "openapi.json": text, REQUIRED: listed} | python | _typescript(json.loads(text))


def main() -> int:
    parser = argparse.ArgumentParser(description="Regenerate the OpenAPI document and the SDKs.")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file would change")
    is_check = parser.parse_args().check
    stale = {path: text for path, text in generate().items() if not path.exists() or path.read_text("utf-8") != text}
    for path, text in stale.items():
        if is_check:
            print(f"{path.relative_to(REPO)} is out of date. Run python sdk/generate.py.", file=sys.stderr)
        else:
            path.write_text(text, "utf-8", newline="\n")
            print(f"Wrote {path.relative_to(REPO)}")
    return int(is_check and bool(stale))


def _typescript(document: Schema) -> dict[Path, str]:
    sources = {
        TYPESCRIPT / "models.d.ts": types.write_types(document, operations.option_schemas(document)),
        TYPESCRIPT / "src" / "errors.js": errors.write_errors(document),
        TYPESCRIPT / "src" / "operations.js": operations.write_operations(document),
    }
    manifest = json.loads((TYPESCRIPT / "package.json").read_bytes()) | {"version": document["info"]["version"]}
    return {path: f"// {MARK}\n{code}" for path, code in sources.items()} | {
        TYPESCRIPT / "package.json": json.dumps(manifest, indent=2) + "\n"
    }


def _tidy(path: Path, code: str) -> str:
    file = f"--stdin-filename={path}"
    code = _python("ruff", "check", "--quiet", "--fix-only", "--select=F401,I,PIE790", file, given=f"# {MARK}{code}")
    return _python("ruff", "format", file, given=code)


def _python(module: str, *arguments: str, given: str = "") -> str:
    command = [sys.executable, "-m", module, *arguments]
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, encoding="utf-8", check=True, cwd=REPO).stdout


if __name__ == "__main__":
    sys.exit(main())
