import datetime
import gzip
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from rdkit import Chem

from foldflip.config.datasets import File
from foldflip.data import cells, limits
from foldflip.data.columns import find_column, match_columns
from foldflip.data.read import read_table
from foldflip.errors import FoldflipError

CLEAN = "name,smiles,value\nethanol,CCO,1250.5\nbenzene,c1ccccc1,\nethane,CC,-0.125\n"
SEMICOLONS = CLEAN.replace(",", ";")
EXPECTED = {
    "name": ["ethanol", "benzene", "ethane"],
    "smiles": ["CCO", "c1ccccc1", "CC"],
    "value": ["1250.5", "", "-0.125"],
}
SAVED_AS = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "semicolons": SEMICOLONS,
    "separator line": "sep=;\n" + SEMICOLONS,
    "decimal commas": SEMICOLONS.replace(".", ","),
    "thousands with points": SEMICOLONS.replace(".", ",").replace("1250", "1.250"),
    "thousands with commas": CLEAN.replace("1250.5", '"1,250.5"'),
    "thousands with spaces": CLEAN.replace("1250", "1\u00a0250"),
    "true minus": CLEAN.replace("-", "−"),
    "padding": CLEAN.replace(",", " , "),
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n,,\n"),
    "title": "Assay results\n\n" + CLEAN,
    "title from a spreadsheet": "Assay results,,\nExported:,today,\n,,\n" + CLEAN,
    "comment with commas": "# made by A, B, C, and D\n" + CLEAN,
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "trimmed gap": CLEAN.replace("c1,", "c1"),
    "repeated header": CLEAN.replace("ethane", "name,smiles,value\nethane"),
    "no last line break": CLEAN.strip(),
    "short totals and no last line break": CLEAN + "Total,3",
    "totals": CLEAN + "Total,,1250.375\n",
    "PubChem descriptors": CLEAN.replace("value\n", "value\nRESULT_TYPE,,FLOAT\nRESULT_UNIT,,MICROMOLAR\n"),
}


@pytest.fixture
def read(tmp_path):
    def read(content, name="data.csv", **settings):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(File(path=tmp_path / name, **settings))

    return read


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("form", SAVED_AS)
def test_every_way_of_saving_gives_the_clean_table(read, form):
    table = read(SAVED_AS[form])
    assert table.to_dict("list") == EXPECTED
    assert table.index.equals(pd.RangeIndex(3))


def test_zipped_encoded_and_headerless_files(read, tmp_path):
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as archive:
        archive.writestr("table.csv", SEMICOLONS)
    tables = [
        read_table(File(path=tmp_path / "download.zip")),
        read(gzip.compress(CLEAN.encode()), "data.CSV.GZ"),
        read(CLEAN.encode("utf-16"), encoding="utf-16"),
        read(CLEAN.replace(",", ":"), separator=":"),
        read(CLEAN.partition("\n")[2], names=list(EXPECTED)),
        read(CLEAN.replace("name", "Name"), names=list(EXPECTED)),
    ]
    assert [table.to_dict("list") for table in tables] == [EXPECTED] * len(tables)


@pytest.mark.parametrize(
    ("content", "settings", "message"),
    [
        ("", {}, "data.csv: it is empty"),
        ("a,b\n", {}, "no rows"),
        ("a,b\nacétone,1\n".encode("cp1252"), {}, "not UTF-8.*'encoding'"),
        ("a,b\nx,1\ny,2,5\nz,3\n", {}, "data row 1 .* has 3 cells"),
        ('a,b\n"x,1\ny,2\n', {}, "stray quote"),
        ("a,b,c\nx,1.25,u\ny,2.5,v\nz,3", {}, "stops in the middle of line 4"),
        ("y,a\n5.25,1\n6.75,2\n12", {}, "stops in the middle of line 4"),
        ("1,2\n3,4\n", {}, "'names'"),
        ("1,2,3\n4,5,6\n", {"names": ["a", "b"]}, "3 columns, but 'names' lists 2"),
        ("a;b\n1,5;1.234\n2;950\n", {}, "column 'b'.*'1.234' in row 0.*'decimal'"),
        ("a;b\nx;12.500\ny;950\n", {}, "'12.500' in row 0.*'decimal'"),
        ("a;b\nx;1.234\ny;1,5\nz;0.5\n", {"decimal": ","}, "'1.234' in row 0"),
        (gzip.compress(CLEAN.encode())[:-12], {"name": "data.csv.gz"}, "cannot be read"),
        (CLEAN, {"name": "data.xlsx"}, "cannot be read as a workbook"),
        (CLEAN, {"name": "data.parquet"}, "cannot be read"),
    ],
)
def test_faults_are_named(read, content, settings, message):
    with pytest.raises(FoldflipError, match=message):
        read(content, **settings)


def test_a_comma_in_doubt_needs_the_decimal_key(read):
    text = "a;b\nx;1,234\ny;950\n"
    with pytest.raises(FoldflipError, match=r"'1,234' in row 0.*'decimal'"):
        cells.numbers(read(text).b)
    assert list(cells.numbers(read(text, decimal=",").b)) == [1.234, 950]
    assert list(cells.numbers(read(text, decimal=".").b)) == [1234, 950]


def test_a_list_in_a_cell_is_not_a_decimal(read):
    assert list(read('a,b\n0.5,"12,15"\n1.5,7\n').b) == ["12,15", "7"]
    assert list(read('a,b\n0.5,"146,113"\n1.5,1250\n').b) == ["146,113", "1250"]


def test_unnamed_and_twin_columns(read):
    table = read(",y,y,z\n0,1,2,a\n1,3,4,b\n")
    assert list(table) == ["column 1", "y (column 2)", "y (column 3)", "z"]
    with pytest.raises(FoldflipError, match="no column 'y'"):
        find_column(table, "y", "target")


def test_columns_are_found_in_any_case_and_spacing():
    table = pd.DataFrame(columns=["Standard Value", "logP", "LogP", "e[0]", "e[1]"])
    assert find_column(table, "standard_value", "target") == "Standard Value"
    assert find_column(table, "logP", "target") == "logP"
    assert match_columns(table, ["e[*]", "e[0]"], "columns") == ["e[0]", "e[1]"]
    with pytest.raises(FoldflipError, match="could be any"):
        find_column(table, "logp", "target")
    with pytest.raises(FoldflipError, match=r"target: .*Did you mean 'Standard Value'"):
        find_column(table, "standard valeu", "target")


def test_excel_keeps_stored_numbers_and_dates(tmp_path):
    rows = [
        ["Title"],
        [],
        ["n", "x", "typed", "day"],
        [7, 1.234, "1,5", datetime.date(2024, 2, 1)],
        [8, 950, "12.500"],
    ]
    path = workbook(tmp_path / "a.xlsx", data=rows, notes=[["Read me"]])
    table = read_table(File(path=path, sheet="data", decimal=","))
    assert (list(table.n), list(table.day)) == (["7", "8"], ["2024-02-01", ""])
    assert (list(cells.numbers(table.x)), list(cells.numbers(table.typed))) == ([1.234, 950], [1.5, 12500])
    with pytest.raises(FoldflipError, match="sheets 'data', 'notes'"):
        read_table(File(path=path))
    with pytest.raises(FoldflipError, match="Did you mean 'data'"):
        read_table(File(path=path, sheet="date"))


def test_parquet_is_lossless_and_spreads_vectors(tmp_path):
    doubles = np.append(np.random.default_rng(0).normal(size=2) * 1e-9, 1.234)
    columns = {
        "double": doubles,
        "single": doubles.astype("float32"),
        "id": [2**62 + 1, None, 3],
        "day": [datetime.datetime(2024, 1, day) for day in (3, 1, 2)],
        "e": [[0.5, 1.0], None, [2.0, 3.0]],
    }
    pq.write_table(pa.table(columns), tmp_path / "a.parquet")
    table = read_table(File(path=tmp_path / "a.parquet"))
    np.testing.assert_array_equal(cells.numbers(table.double), doubles)
    np.testing.assert_array_equal(cells.numbers(table.single), columns["single"])
    np.testing.assert_array_equal(cells.numbers(table.e_1), [1, np.nan, 3])
    assert list(table.id) == [str(2**62 + 1), "", "3"]
    assert list(cells.dates(table.day).rank()) == [3, 1, 2]


def test_sdf_keeps_stereo_and_the_data_of_a_faulty_record(read):
    smiles = ["C/C=C/[C@H](N)c1ccccc1", "C/C=C\\C(=O)[O-]", "CC=CC"]
    blocks = [Chem.MolToMolBlock(Chem.AddHs(Chem.MolFromSmiles(each))) for each in smiles]
    blocks.append(Chem.MolToMolBlock(Chem.MolFromSmiles("CC(C)(C)C")).replace(" C  ", " F  "))
    text = "".join(f"{block}> <y>\n00{i}\n\n$$$$\n" for i, block in enumerate(blocks))
    table = read(gzip.compress(text.encode()), "a.sdf.gz")
    assert list(table.structure[:3]) == [Chem.CanonSmiles(s) for s in smiles]
    assert Chem.MolFromSmiles(table.structure[3]) is None
    assert list(table.y) == ["000", "001", "002", "003"]


def test_limits_apply_to_the_unzipped_size_and_the_rows(read, monkeypatch):
    text = "a,b\n" + "x,1\n" * 1000
    monkeypatch.setattr(limits, "MAX_ROWS", 999)
    with pytest.raises(FoldflipError, match="limit of 999 rows"):
        read(text)
    monkeypatch.setattr(limits, "MAX_BYTES", 1000)
    with pytest.raises(FoldflipError, match="limit of 1,000 bytes"):
        read(gzip.compress(text.encode()), "a.csv.gz")
