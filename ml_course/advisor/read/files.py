"""From a file to the lines of one table: unpacked, decoded, or taken out of a workbook."""

import gzip
import re
import zlib
from io import BytesIO, TextIOWrapper
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError
lazy from bs4 import UnicodeDammit

from ml_course.advisor.read.options import Options
from ml_course.advisor.read.workbooks import check_extent, only_table, sheet_as_csv

MAX_BYTES = 200_000_000  # of a file, packed or unpacked
GZIP, ZIP, XLS = b"\x1f\x8b", b"PK\3\4", b"\xd0\xcf\x11\xe0"
WORKBOOKS = {".xlsx", ".xlsm", ".xls", ".ods"}
FOREIGN = {  # how other formats begin, and what opens them
    rb"PAR1.*PAR1\Z": ("a Parquet file", "pandas.read_parquet"),
    rb"ARROW1": ("a Feather file", "pandas.read_feather"),
    rb'\s*(\[\s*)?\{\s*"': ("JSON", "pandas.read_json"),
    rb"\s*<(\?xml|!DOCTYPE|html|table)": ("a web page or XML", "a spreadsheet program"),
    rb"BZh\d1AY|\xfd7zXZ|7z\xbc|Rar!|.{257}ustar": ("an archive, not zip or gzip", "an unpacker"),
}
DAMAGE = (BadZipFile, gzip.BadGzipFile, CalamineError, EOFError, RuntimeError, zlib.error)


def file_lines(path: Path, options: Options) -> tuple[list[str], str]:
    """Return the lines, and the separators that they may have."""
    try:
        with path.open("rb") as file:
            data, suffix = _limited(file), path.suffix.lower()
        if data.startswith(GZIP):
            data, suffix = _limited(gzip.GzipFile(fileobj=BytesIO(data))), ""
        elif data.startswith(ZIP) and not _is_workbook(data):
            archive = ZipFile(BytesIO(data))
            name = _table_in(archive, options.sheet)
            data, suffix = _limited(archive.open(name)), ""
            options = options._replace(sheet=None) if name == options.sheet else options
        if _is_workbook(data):
            _check_parts(data)
            return _lines(sheet_as_csv(data, options)), ","
    except DAMAGE as error:
        raise ValueError(f"it is damaged, or needs a password ({error}).") from None
    for start, (what, opener) in FOREIGN.items():
        if re.match(start, data, re.DOTALL):
            raise ValueError(f"it is {what}. Open it with {opener}, and save the table as CSV.")
    text = _decoded(data, options.encoding)
    if "\0" in text:
        raise ValueError("it is not text. Save it as CSV (UTF-8), or set `encoding` (--encoding).")
    if text and suffix in WORKBOOKS:
        raise ValueError("it is text, such as CSV, and not a workbook. Rename it to end in .csv.")
    return _lines(text.removeprefix("\ufeff")), "\t;|, "  # a comma can also be a decimal mark


def _lines(text: str) -> list[str]:
    """Cut at any kind of line break. An empty line is added, for a last open quote to run into."""
    return [*TextIOWrapper(BytesIO(text.encode()), "utf-8"), "\n"]


def _decoded(data: bytes, encoding: str | None) -> str:
    if encoding is None:
        return UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    try:
        return data.decode(str(encoding))
    except (LookupError, UnicodeError) as error:
        raise ValueError(f"the encoding {encoding!r} does not work: {error}.") from None


def _limited(file: IO[bytes] | gzip.GzipFile, used: int = 0) -> bytes:
    """Stop reading at the limit: what an archive says about its size may be untrue."""
    data = BytesIO()
    while data.write(file.read(2**20)):
        if used + data.tell() > MAX_BYTES:
            raise ValueError(f"it holds more than the limit of {MAX_BYTES / 1e6:.0f} MB.")
    return data.getvalue()


def _is_workbook(data: bytes) -> bool:
    names = ZipFile(BytesIO(data)).namelist() if data.startswith(ZIP) else []
    return data.startswith(XLS) or "[Content_Types].xml" in names or "mimetype" in names


def _check_parts(workbook: bytes) -> None:
    """Look into a zipped workbook before the library does, which knows no limits of ours."""
    if workbook.startswith(ZIP):
        archive, used = ZipFile(BytesIO(workbook)), 0
        for member in archive.infolist():
            part = _limited(archive.open(member), used)
            used += len(part)
            check_extent(part)


def _table_in(archive: ZipFile, wanted: str | None) -> str:
    paths = [PurePosixPath(each.filename) for each in archive.infolist() if not each.is_dir()]
    files = [path for path in paths if not path.name.startswith(".")]
    tables = [path for path in files if path.suffix.lower() in {".csv", ".tsv", *WORKBOOKS}]
    names = list(map(str, tables or files))
    return str(wanted) if wanted in archive.namelist() else only_table(names, None)
