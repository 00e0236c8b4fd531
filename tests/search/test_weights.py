import io
import os
import pickle
from random import Random

import numpy as np
import pytest

from projectl import engine, search
from projectl.bots import BotNotLoaded, load_bot
from projectl.search.kernels.features import FEATURE_VERSION
from projectl.search.weights import shipped_weights
from tests.support.positions import game

VIEW = engine.public_view(game())


def file_with(**changes):
    arrays = shipped_weights()._asdict() | {"feature_version": FEATURE_VERSION} | changes
    np.savez(file := io.BytesIO(), **{name: array for name, array in arrays.items() if array is not None})
    return file.getvalue()


def test_other_weights_change_the_verdict_and_a_changed_file_is_read_again(tmp_path):
    path, usual = tmp_path / "my weights, é.npz", search.evaluate(VIEW, 0)
    path.write_bytes(file_with())
    assert search.evaluate(VIEW, 0, weights=path) == usual
    path.write_bytes(file_with(third=0 * shipped_weights().third))
    os.utime(path, (0, 0))
    assert search.evaluate(VIEW, 0, weights=search.load_weights(path)) == {"margin": 0, "win_chance": 0.5} != usual
    assert search.evaluate(VIEW, 0) == usual
    assert load_bot(f'champion,weights="{path}"')().choose(VIEW, 0) != load_bot("champion")().choose(VIEW, 0)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"feature_version": 99}, "is for version 99 of the network's features"),
        ({"feature_version": None}, "is for version 1 of"),
        ({"feature_version": np.arange(3)}, "is damaged"),
        ({"first": np.zeros((5, 128), np.int16)}, "`first` must be int16 of shape"),
        ({"third": np.zeros(33)}, "`third` must be int32"),
        ({"second": None}, "has no array 'second'"),
        ({"spreads": np.full((3, 10), np.nan)}, "`spreads` must be above 0"),
    ],
)
def test_wrong_weights_are_named(tmp_path, changes, message):
    (path := tmp_path / "w.npz").write_bytes(file_with(**changes))
    with pytest.raises(search.BadWeights, match=message):
        search.load_weights(path)


def test_a_damaged_or_missing_file_is_named(tmp_path):
    whole, rng = file_with(), Random(0)
    cuts = [rng.randrange(2000, len(whole) - 2000) for _ in range(5)]
    flipped = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in cuts]
    for number, content in enumerate([b"", b"text", *(whole[:at] for at in cuts), *flipped]):
        (path := tmp_path / f"{number}.npz").write_bytes(content)
        with pytest.raises(search.BadWeights, match="is damaged"):
            search.load_weights(path)
    for path in (tmp_path, tmp_path / "none.npz"):
        with pytest.raises(BotNotLoaded, match="Cannot read the weights"):
            load_bot(f"champion,weights={path}")


def test_loading_runs_no_code(tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    for number, content in enumerate([pickle.dumps(Trap()), file_with(first=np.array([Trap()], object))]):
        (path := tmp_path / f"{number}.npz").write_bytes(content)
        with pytest.raises(search.BadWeights):
            search.load_weights(path)
    assert not (tmp_path / "ran").exists()
