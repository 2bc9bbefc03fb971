"""Write a workbook's table as CSV, so that both are read by the same rules."""

import csv
import re
from io import BytesIO, StringIO

from python_calamine import CalamineWorkbook, CellError

from ml_course.advisor.read.cells import spell
from ml_course.advisor.read.options import Options

XLSX_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>/]*>')  # one that is not empty
ODS_REPEAT = re.compile(rb'number-rows-repeated="(\d+)"')
EMPTY_ROWS, EMPTY_CELLS = 100_000, 1_000_000  # the most in a sheet, beyond what its size explains


def sheet_as_csv(data: bytes, options: Options) -> str:
    """Line n is the sheet's row n. Errors such as #DIV/0! stay in their cells."""
    book = CalamineWorkbook.from_filelike(BytesIO(data))
    names = [only_table(book.sheet_names, options.sheet)] if options.sheet else book.sheet_names
    tables = {}
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        _check_area(sheet.total_height, sheet.total_width, 10 * len(data))
        if len(names) == 1 or min(sheet.height, sheet.width) > 1:
            tables[name] = sheet

    def written(cell: object) -> str:
        if isinstance(cell, float):
            return spell(cell).replace(".", options.decimal or ".")
        return cell.value if isinstance(cell, CellError) else " ".join(str(cell).splitlines())

    sheet, text = tables[only_table(list(tables), None)], StringIO()
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    csv.writer(text).writerows(map(written, row) for row in rows)
    return text.getvalue()


def only_table(names: list[str], wanted: str | None) -> str:
    if wanted in names or (not wanted and len(names) == 1):
        return wanted or names[0]
    choice = f"name the table in `sheet` (--sheet), as one of {names}."
    raise ValueError(choice if names else "it holds no table.")


def check_extent(xml: bytes) -> None:
    """The library fills the whole rectangle up to a sheet's last cell, so measure that first."""
    rows, letters = 0, {b""}
    for cell in XLSX_CELL.finditer(xml):
        rows = int(cell[2])
        letters.add(cell[1])
    last = max(letters, key=lambda name: (len(name), name))
    columns = sum((letter - ord("@")) * 26**k for k, letter in enumerate(reversed(last)))
    _check_area(rows, columns, len(xml))
    for sheet in xml.split(b"</table:table>"):
        repeats = ODS_REPEAT.findall(sheet, 0, max(0, sheet.rfind(b"value-type=")))
        _check_area(sum(map(int, repeats)), 1, 0)


def _check_area(rows: int, columns: int, size: int) -> None:
    if rows > EMPTY_ROWS + size or rows * columns > EMPTY_CELLS + size:
        place = f"row {rows:,}" if rows > columns else f"column {columns:,}"
        raise ValueError(
            f"a sheet is mostly empty, but has a cell near {place}. "
            "Delete what lies outside the table, or copy the table to a new workbook."
        )
