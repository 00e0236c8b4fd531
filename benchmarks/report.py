"""Figures as text, as JSON and as the manual's table."""

import os
import platform
import re
import shutil
import subprocess
from importlib.metadata import version
from pathlib import Path
from typing import Any

import psutil

from projectl.runtime.store_binary import bundled_binary

from .figures import Figure

MARKDOWN_HEAD = "| Benchmark | Figure | Measured | Target | |\n|---|---|--:|---|---|"

_VERDICTS = {True: "met", False: "missed", None: ""}


def hardware() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    binary = shutil.which("redis-server") or bundled_binary() or "redis-server"
    store = subprocess.run([binary, "--version"], capture_output=True, text=True, timeout=10).stdout
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB; {platform.system()}, Python {platform.python_version()}, "
        f"{' '.join(store.split()[:3]).replace('server v=', '')}, Project L {version('projectl')}; "
        f"load average {os.getloadavg()[0]:.1f} at the start."
    )


def as_text(figure: Figure) -> str:
    return f"  {figure.label:<62}{_amount(figure):>14}  {_target(figure):<20}{_VERDICTS[figure.met]}".rstrip()


def as_markdown(name: str, figure: Figure) -> str:
    cells = [name and f"`{name}`", figure.label, _amount(figure), _target(figure), _VERDICTS[figure.met]]
    return f"| {' | '.join(cells)} |"


def as_json(figure: Figure) -> dict[str, Any]:
    return figure._asdict() | {"met": figure.met}


def _amount(figure: Figure) -> str:
    value = figure.value
    decimals = 2 if figure.unit == "x" else 0 if value >= 100 or isinstance(value, int) else 1
    return _with_unit(f"{value:,.{decimals}f}", figure.unit)


def _target(figure: Figure) -> str:
    for words, bound in (("at least", figure.at_least), ("at most", figure.at_most)):
        if bound is not None:
            return _with_unit(f"{words} {bound:g}", figure.unit)
    return ""


def _with_unit(text: str, unit: str) -> str:
    return text + unit if unit in ("", "x") else f"{text} {unit}"
