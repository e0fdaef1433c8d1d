import numpy as np
import pandas as pd
import pytest

from foldflip import store
from foldflip.errors import FoldflipError


def test_no_damaged_byte_or_cut_is_read_as_another_result(tmp_path):
    file = tmp_path / "fold.parquet"
    table, notes = pd.DataFrame({"row": range(8), "predicted": np.linspace(0, 1, 8)}), {"n_train": 123}
    store.save(file, table, notes)
    whole = file.read_bytes()
    flipped = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in range(len(whole))]
    refused = 0
    for damaged in [*flipped, b"", whole[:100], whole[:-1]]:
        file.write_bytes(damaged)
        try:
            found = store.load(file)
        except FoldflipError as error:
            refused += str(file) in str(error)
        else:
            pd.testing.assert_frame_equal(found.table, table)
            assert found.notes == notes
    assert refused > 100


def test_a_failed_write_keeps_the_old_file_and_leaves_nothing_behind(tmp_path):
    file = tmp_path / "table.csv"
    file.write_text("old")
    with pytest.raises(OSError), store.atomic(file) as partial:
        partial.write_text("half")
        raise OSError("No space left on device")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("table.csv", "old")]
