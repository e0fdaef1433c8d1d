import numpy as np
import pytest
from scipy import sparse

from foldflip.errors import FoldflipError
from foldflip.features.matrix import Matrix, join, load_matrix, save_matrix

BITS = Matrix(sparse.csr_matrix(np.float32([[0, 300, 0], [1, 0, 0]])), ["a", "b", "c"], np.zeros(3, bool))
COLUMN = Matrix(np.array([[0.1], [np.nan]]), ["µ [x, y]"], np.ones(1, bool))


def test_join_is_sparse_only_if_every_part_is():
    twice = join([BITS, BITS]).values
    assert (twice.format, twice.dtype, twice.indices.dtype) == ("csr", np.float32, np.int32)
    np.testing.assert_array_equal(twice.toarray(), [[0, 300, 0] * 2, [1, 0, 0] * 2])
    values, names, categorical = join([COLUMN, BITS])
    np.testing.assert_array_equal(values, [[0.1, 0, 300, 0], [np.nan, 1, 0, 0]])
    assert (names, list(categorical)) == (["µ [x, y]", "a", "b", "c"], [True, False, False, False])


@pytest.mark.parametrize("saved", [BITS, COLUMN])
def test_damage_never_gives_other_numbers(tmp_path, saved):
    path = tmp_path / "m.npz"
    save_matrix(path, saved)
    intact = path.read_bytes()
    assert repr(join([load_matrix(path), COLUMN])) == repr(join([saved, COLUMN]))
    for at in range(0, len(intact), 7):
        for damaged in (intact[:at], intact[:at] + bytes([intact[at] ^ 0x11]) + intact[at + 1 :]):
            path.write_bytes(damaged)
            try:
                assert repr(join([load_matrix(path), COLUMN])) == repr(join([saved, COLUMN]))
            except FoldflipError as error:
                assert "m.npz is damaged" in str(error)


def test_another_format_is_refused(tmp_path, monkeypatch):
    save_matrix(tmp_path / "m.npz", BITS)
    monkeypatch.setattr("foldflip.store.FORMAT", 2)
    with pytest.raises(FoldflipError, match="another format"):
        load_matrix(tmp_path / "m.npz")
