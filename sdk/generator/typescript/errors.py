"""`errors.js`: a class for each error code."""

from ..document import Schema
from ..errors import class_name
from .types import comment


def write_errors(document: Schema) -> str:
    codes = document["x-error-codes"]
    classes = (
        comment([f"{about['status']} `{code}`: {about['description']}"])
        + f'export class {class_name(code)} extends ApiError {{\n  name = "{class_name(code)}";\n}}\n'
        for code, about in codes.items()
    )
    table = "".join(f'  ["{code}", {class_name(code)}],\n' for code in codes)
    return "\n".join(
        [
            'import { ApiError } from "./failures.js";\n',
            *classes,
            f"/** @type {{Map<string, typeof ApiError>}} */\nexport const BY_CODE = new Map([\n{table}]);\n",
        ]
    )
