"""`errors.py`: an exception for each error code."""

from .document import Schema

_MODULE = '''"""An exception for each error code. A code that is not listed here raises `ApiError` itself."""

from ._failures import ApiError

{classes}

BY_CODE: dict[str, type[ApiError]] = {{{table},}}
'''


def write_errors(document: Schema) -> str:
    codes = document["x-error-codes"]
    classes = (
        f'class {class_name(code)}(ApiError):\n    """{about["status"]} `{code}`: {about["description"]}"""'
        for code, about in codes.items()
    )
    table = (f"{code!r}: {class_name(code)}" for code in codes)
    return _MODULE.format(classes="\n".join(classes), table=", ".join(table))


def class_name(code: str) -> str:
    return code.title().replace("_", "")
