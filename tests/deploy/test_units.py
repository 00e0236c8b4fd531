"""The systemd units keep compiled code. No unit is started here, so this holds them to what systemd.exec(5) says."""

import pytest

from tests.support.layout import DEPLOY

UNITS = {path.name: path.read_text().splitlines() for path in sorted(DEPLOY.glob("systemd/*.service"))}
COMPILER = "projectl-compile.service"


@pytest.mark.parametrize("name", UNITS)
def test_every_unit_compiles_into_the_one_folder_that_outlasts_it(name):
    # systemd hands the folder to the user of each unit that starts, so a second user would lock the first one out.
    assert {"User=projectl", "CacheDirectory=projectl", "Environment=PROJECTL_CACHE_DIR=%C/projectl"} <= {*UNITS[name]}


@pytest.mark.parametrize("name", sorted(UNITS.keys() - {COMPILER}))
def test_every_server_starts_the_compiler_and_does_not_wait_for_it(name):
    assert [line for line in UNITS[name] if COMPILER in line] == [f"Wants={COMPILER}"]
    assert "ExecStart=/opt/projectl/bin/projectl compile" in UNITS[COMPILER]
