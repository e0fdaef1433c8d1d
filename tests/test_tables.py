import pandas as pd

from foldflip.tables import write_csv


def test_formulas_stay_text_in_a_spreadsheet(tmp_path):
    cells = ["=1+1", "+SUM(A1)", "-cmd", "@x", "-1", "C=O", None]
    write_csv(tmp_path / "t.csv", pd.DataFrame({"cell": cells, "value": -1.5, "leak": True}))
    lines = (tmp_path / "t.csv").read_text().splitlines()[1:]
    assert lines == [f"{cell},-1.5,true" for cell in ["'=1+1", "'+SUM(A1)", "'-cmd", "'@x", "-1", "C=O", ""]]
