import gzip
import json
import stat
import uuid

import click
import pytest

from projectl.cli.backup_files import write_backup
from tests.support.processes import Serve, refusal, run_projectl
from tests.support.retrying_client import AGAINST_A_BOT, BOTS, SHORT, Patient


def succeed(*arguments, **options):
    result = run_projectl(*arguments, **options)
    assert result.returncode == 0, result
    return result


def contents(backup):
    """Redis gives the fields of a hash in any order."""
    return [entry | {"game": sorted(entry.get("game", ()))} for entry in map(json.loads, backup.splitlines())]


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """A backup of one game, from a server that has stopped."""
    with Serve(tmp_path_factory.mktemp("source"), "--bot-workers", 0) as source:
        Patient(source.url).create([{"name": "Zoë 🙂"}, {"name": "right"}])
    return succeed("backup", "-", "--data-dir", source.data_dir, text=False).stdout


def test_a_restored_server_shows_the_same_and_plays_on(serve, tmp_path):
    source = serve()
    old = Patient(source.url)
    running, tokens = old.create(AGAINST_A_BOT, rules=SHORT, visibility="public")
    old.act(running, tokens[0])
    finished, tournament = old.create(BOTS, rules=SHORT)[0], old.start_tournament(2)
    assert old.finished(finished)["status"] == old.finished(tournament)["status"] == "finished"
    file = tmp_path / "my games.jsonl.gz"

    assert "Backed up 5 " in succeed("backup", file, "--data-dir", source.data_dir).stderr
    assert "Restored 5 " in succeed("restore", file, "--data-dir", tmp_path / "new").stdout

    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert tokens[0].encode() not in gzip.decompress(file.read_bytes())
    new = Patient(serve("--data-dir", tmp_path / "new").url)
    for path in ("/v1/games", running, f"{running}/events", f"{finished}/record", tournament, f"{tournament}/games"):
        assert new.get(path) == old.get(path)
    ended = new.play_out(running, tokens)
    assert "5 were there already" in succeed("restore", file, "--data-dir", tmp_path / "new").stdout
    assert new.get(running) == ended


@pytest.mark.parametrize(
    "save",
    [
        gzip.compress,
        lambda data: data.decode().replace("\n", "\r\n").encode("utf-16"),
        lambda data: b"\xef\xbb\xbf" + data + b"\n\n",
    ],
    ids=["gzip", "PowerShell", "BOM"],
)
def test_a_backup_reads_the_same_however_it_was_saved(backup, redis_url, save):
    store = ("--redis-url", redis_url, "--key-prefix", uuid.uuid4().hex)
    succeed("restore", "-", *store, input=save(backup), text=False)
    assert contents(succeed("backup", "-", *store).stdout) == contents(backup)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-40], "cut off"),
        (lambda data: gzip.compress(data)[:-20], "cut-off"),
        (lambda data: b'{"format": "projectl-record"}', "not a backup"),
        (lambda data: data.replace(b"owner_hash", b"owner\xdfhash"), "damaged"),
        (lambda data: b"\x89PNG\r\n\x1a\n\xff", "not a backup"),
    ],
    ids=["cut", "cut gzip", "other JSON", "changed byte", "binary"],
)
def test_a_bad_file_is_refused_before_the_store_is_touched(backup, tmp_path, spoil, cause):
    (tmp_path / "file").write_bytes(spoil(backup))
    assert cause in refusal("restore", tmp_path / "file", "--data-dir", tmp_path / "data")
    assert not (tmp_path / "data").exists()


def test_missing_files_and_folders_are_named(tmp_path, redis_url):
    assert "No such file" in refusal("restore", tmp_path / "absent", "--redis-url", redis_url)
    assert "No such file" in refusal("backup", tmp_path / "absent/file", "--redis-url", redis_url)
    assert "no store" in refusal("backup", tmp_path / "file", "--data-dir", tmp_path / "absent")
    assert list(tmp_path.iterdir()) == []


def test_a_backup_that_fails_leaves_the_previous_one(tmp_path):
    def lines():
        yield b"a start\n"
        raise OSError(28, "No space left on device")

    file = tmp_path / "backup"
    file.write_text("the previous one")
    with pytest.raises(click.ClickException, match="No space left"):
        write_backup(str(file), lines(), lambda copied: len(list(copied)))
    assert list(tmp_path.iterdir()) == [file] and file.read_text() == "the previous one"
