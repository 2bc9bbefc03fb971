"""Archives, workbooks, encodings, and files that are none of these."""

import gzip
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest

from helpers import read_table
from ml_course.advisor.read import files, workbooks

TEXT, TABLE = b"a,b\n1,2.5\n3,4.5\n", {"a": [1, 3], "b": [2.5, 4.5]}
SAVED = Path(__file__).with_name("libreoffice")


def zipped(members):
    with ZipFile(data := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def workbook(**cells):
    book = openpyxl.Workbook()
    for row in ("a", "b"), (1, 2.5), (3, 4.5):
        book.active.append(row)
    for place, value in cells.items():
        book.active[place] = value
    book.active["Z1048575"].number_format = "0.00"  # a format alone holds nothing
    book.create_sheet("notes")["A1"] = "By the town hall"
    book.save(data := BytesIO())
    return data.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(name, data, **options):
        (tmp_path / name).write_bytes(data)
        return read_table(tmp_path / name, **options).to_dict("list")

    return read


FILES = {
    "t.csv.gz": gzip.compress(TEXT),
    "t.zip": zipped({"d/t.csv": TEXT, "README.txt": "a b", "__MACOSX/d/._t.csv": "\0"}),
    "data.zip": zipped({"t.data": TEXT}),
    "book.zip": zipped({"t.xlsx": workbook()}),
    "book.csv": workbook(),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_is_read_as_what_it_is(read, name):
    assert read(name, FILES[name]) == TABLE


def test_a_zip_with_several_tables_takes_a_name(read):
    data = zipped({"train.xlsx": workbook(), "test.csv": "a,c\n1,2\n"})
    with pytest.raises(ValueError, match=r"`sheet`.*train.xlsx.*test.csv"):
        read("t.zip", data)
    assert read("t.zip", data, sheet="train.xlsx") == TABLE


REFUSED = {
    "t.parquet": (b"PAR1\x15\0\x15PAR1", "a Parquet file.*read_parquet"),
    "t.xlsx": (TEXT, "text, such as CSV.*Rename"),
    "t.xls": (b"<html><table><tr><td>a,b", "a web page"),
    "t.json": (b'[{"a": 1, "b": 2},\n{"a": 3, "b": 4}]', "JSON"),
    "t.bz2": (b"BZh91AY&SY", "an archive"),
    "cut.gz": (gzip.compress(TEXT)[:-9], "damaged"),
    "cut.xlsx": (workbook()[:900], "damaged"),
    "cut.xls": ((SAVED / "sales.xls").read_bytes()[:900], "damaged"),
    "wide.csv": (TEXT.decode().encode("utf-16-le"), "not text.*`encoding`"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_other_files_are_told_what_they_are(read, name):
    data, cause = REFUSED[name]
    with pytest.raises(ValueError, match=f"Cannot read {name}: it is {cause}"):
        read(name, data)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"absent\.csv: No such file"):
        read_table(tmp_path / "absent.csv")


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16-le", "shift_jis", "utf-8"])
def test_the_encoding_can_be_declared(read, encoding):
    text = "\ufeff" * encoding.startswith("utf") + "дом,y\nда,1\n"
    assert read("t.csv", text.encode(encoding), encoding=encoding) == {"дом": ["да"], "y": [1]}
    with pytest.raises(ValueError, match="'ascii' does not work"):
        read("t.csv", text.encode(encoding), encoding="ascii")


@pytest.mark.parametrize(
    "pack",
    [
        bytes,
        gzip.compress,
        lambda data: zipped({"t.csv": data}),
        lambda _: workbook(C1="x" * 30_000),
    ],
    ids=["plain", "gzip", "zip", "workbook"],
)
def test_the_size_limit_holds_after_unpacking(read, monkeypatch, pack):
    monkeypatch.setattr(files, "MAX_BYTES", 25_000)
    with pytest.raises(ValueError, match="more than the limit"):
        read("t", pack(TEXT * 2000))


@pytest.mark.parametrize(
    "data",
    [
        workbook(Z1048576="x"),
        workbook(B1048576=1),
        workbook(XFD90=1),
        (SAVED / "far.ods").read_bytes(),
    ],
    ids=["Z1048576", "B1048576", "XFD90", "ods"],
)
def test_a_cell_far_out_is_refused_before_the_sheet_is_loaded(read, monkeypatch, data):
    monkeypatch.delattr(workbooks, "CalamineWorkbook")
    with pytest.raises(ValueError, match=r"near (row 1,048,5|column 16,384)"):
        read("t", data)
