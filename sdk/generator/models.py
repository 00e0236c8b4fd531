"""`models.py`: the document's schemas as msgspec structs, through datamodel-code-generator."""

import ast
import json
import re
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

from .document import Schema
from .unions import add_subclasses, flattened, open_unions

# The server checks values. A client that did so too would refuse what a newer server allows.
_CHECKS = {"const", "not", "minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "pattern", "default"}
_FIELD_TEXT = re.compile(r"""^    ('.*'|"[^"].*")$""", re.MULTILINE)
_OPENING = '''"""The API's objects."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeAlias

from msgspec import UNSET, UnsetType

from ._model import ABSENT, Model
'''
_FLAGS = [
    "--input-file-type=openapi",
    "--output-model-type=msgspec.Struct",
    "--target-python-version=3.11",
    "--base-class=projectl_sdk._model.Model",
    "--keyword-only",
    "--use-msgspec-tagged-unions",
    "--use-schema-description",
    "--use-field-description",
    "--use-single-line-docstring",
    "--use-standard-collections",
    "--use-union-operator",
    "--disable-timestamp",
    "--formatters=builtin",
    "--ignore-pyproject",
]


def write_models(document: Schema, left_out: set[str], required: dict[str, list[str]]) -> str:
    """`required` has the fields that each model required when it was new. New models are added to it."""
    schemas = {name: schema for name, schema in document["components"]["schemas"].items() if name not in left_out}
    opened = {name: _opened(schema) for name, schema in flattened(schemas).items()}
    source = {"openapi": document["openapi"], "info": document["info"], "paths": {}, "components": {"schemas": opened}}
    with tempfile.TemporaryDirectory() as folder:
        given, made = Path(folder, "openapi.json"), Path(folder, "models.py")
        given.write_text(json.dumps(source), encoding="utf-8")
        command = [sys.executable, "-m", "datamodel_code_generator", f"--input={given}", f"--output={made}", *_FLAGS]
        subprocess.run(command, check=True)
        module = _Plain().visit(ast.parse(made.read_text(encoding="utf-8")))
    add_subclasses(module, open_unions(schemas))
    _give_later_fields_defaults(module, required)
    return _OPENING + _FIELD_TEXT.sub(_as_docstring, ast.unparse(module))


def _give_later_fields_defaults(module: ast.Module, required: dict[str, list[str]]) -> None:
    """So that a program still builds its models, and reads the JSON that it saved, after a field is added."""
    for model in (node for node in module.body if isinstance(node, ast.ClassDef)):
        fields = {
            ast.unparse(each.target): each for each in model.body if isinstance(each, ast.AnnAssign) and not each.value
        }
        for name in fields.keys() - required.setdefault(model.name, list(fields)):
            fields[name].value = ast.Name("ABSENT")


def _as_docstring(text: re.Match[str]) -> str:
    return textwrap.fill(f'"""{ast.literal_eval(text[1])}"""', 116, initial_indent=" " * 4, subsequent_indent=" " * 4)


class _Plain(ast.NodeTransformer):
    """Makes the structs easier to use: a missing field is None, and an action tells its `type`."""

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        return None

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if ast.unparse(node.value) == "Annotated" and isinstance(node.slice, ast.Tuple):
            node = node.slice.elts[0]  # type: ignore[assignment]
        return self.generic_visit(node)

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        self.generic_visit(node)
        tags = [ast.unparse(keyword.value) for keyword in node.keywords if keyword.arg == "tag"]
        for index, statement in enumerate(node.body):
            line = ast.unparse(statement)
            # UNSET stays where null is a value of its own, so that `to_dict` gives back what the server sent.
            if tags or "| None | UnsetType" not in line:
                line = line.replace("| None | UnsetType", "| UnsetType").replace("UnsetType = UNSET", "None = None")
            if isinstance(statement, ast.AnnAssign):
                node.body[index] = ast.parse(line.replace("None | UnsetType", "UnsetType | None")).body[0]
        for tag in tags:
            node.body.insert(bool(ast.get_docstring(node)), ast.parse(f"type: ClassVar[str] = {tag}").body[0])
        return node


def _opened(schema: Schema) -> Schema:
    result = {key: value for key, value in schema.items() if key not in _CHECKS}
    if "properties" in schema:
        result.pop("additionalProperties", None)
        result["properties"] = {name: _opened(field) for name, field in schema["properties"].items()}
    for key in ("items", "additionalProperties"):
        if isinstance(result.get(key), dict):
            result[key] = _opened(result[key])
    for key in ("anyOf", "oneOf"):
        if key in schema:
            result[key] = list(map(_opened, schema[key]))
    return result
