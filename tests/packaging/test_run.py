"""What `run` says and does when a package has no wheel. pip is real, and its only index is a folder."""

import shutil
import subprocess
import sys
import tarfile
import venv
import zipfile
from importlib.util import find_spec

from tests.support.processes import REPO, environment

# A build backend without dependencies. It hands over the wheel that lies beside it.
BACKEND = """
import glob, shutil

def build_wheel(folder, *settings, **more):
    (name,) = glob.glob("*.whl")
    shutil.copy(name, folder)
    return name

build_editable = build_wheel
"""
PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'


def write_source(folder, name, *fields, module=""):
    folder.mkdir()
    (folder / "pyproject.toml").write_text(PROJECT)
    (folder / "backend.py").write_text(BACKEND)
    metadata = "\n".join(["Metadata-Version: 2.1", f"Name: {name}", "Version: 1", *fields])
    with zipfile.ZipFile(folder / f"{name}-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{name}.py", module)
        wheel.writestr(f"{name}-1.dist-info/METADATA", metadata)
        wheel.writestr(f"{name}-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any")
        wheel.writestr(f"{name}-1.dist-info/RECORD", "")
    return folder


def test_run_announces_a_build_from_source_and_leaves_out_an_extra_without_wheels(tmp_path):
    (index := tmp_path / "index").mkdir()
    for name in ("orjson", "numba"):
        with tarfile.open(index / f"{name}-1.tar.gz", "w:gz") as archive:
            archive.add(write_source(tmp_path / name, name), f"{name}-1")
    fields = ["Requires-Dist: orjson"]
    for extra in ("sim", "rl"):
        fields += [f"Provides-Extra: {extra}", f'Requires-Dist: numba; extra == "{extra}"']
    module = "from importlib.util import find_spec; print([bool(find_spec(name)) for name in ('orjson', 'numba')])"
    checkout = write_source(tmp_path / "checkout", "projectl", *fields, module=module)
    (checkout / "constraints.txt").touch()
    shutil.copy(REPO / "run", checkout)
    # It borrows pip, which takes seconds to install. test_install.py lets `run` make its environment.
    venv.create(checkout / ".venv", symlinks=True)
    (packages,) = checkout.glob(".venv/lib/*/site-packages")
    (packages / "pip").symlink_to(*find_spec("pip").submodule_search_locations)

    variables = environment({"PIP_NO_INDEX": 1, "PIP_FIND_LINKS": index, "PIP_NO_CACHE_DIR": 1})
    result = subprocess.run([sys.executable, checkout / "run", "serve"], env=variables, capture_output=True, text=True)

    assert (result.returncode, result.stdout) == (0, "[True, False]\n"), result.stderr
    assert result.stderr.count("orjson-1 has no wheel") == 1 and "numba-1" not in result.stderr
    assert "Left out the extra sim" in result.stderr and "Left out the extra rl" in result.stderr
