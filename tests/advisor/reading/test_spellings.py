import csv
import io
import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from helpers import read_table

SAVED = Path(__file__).with_name("libreoffice")  # written by LibreOffice Calc 7.4
CLEAN = pd.DataFrame(
    {
        "town": ["Zürich", "Ames", "Ames", "None", "Zürich", "Ames", "Zürich", np.nan],
        "price": [1250000.5, 980.25, -1234.0, 45000.0, 7.5, np.nan, 310.0, 2200.75],
        "rooms": [3, 1200, 2, 5, 4, 3, 2, 6],
        "sold": pd.to_datetime([f"2021-0{m}-{d:02}" for m, d in enumerate(range(3, 27, 3), 1)]),
    }
).astype({"sold": "datetime64[us]"})


def spelled(sep=",", money="{}", mark=".", group=",", date="%Y-%m-%d", gap="", **writing):
    def figure(value):
        return gap if pd.isna(value) else money.format(value).translate({46: mark, 44: group})

    out = io.StringIO()
    rows = [
        [gap if pd.isna(town) else town, figure(price), figure(rooms), sold.strftime(date)]
        for town, price, rooms, sold in CLEAN.itertuples(index=False)
    ]
    csv.writer(out, delimiter=sep, **{"lineterminator": "\n"} | writing).writerows(
        [list(CLEAN), *rows]
    )
    return out.getvalue()


SPELLINGS = {
    "plain": spelled(),
    "tabs": spelled("\t"),
    "bars": spelled("|"),
    "semicolons": spelled(";"),
    "decimal commas": spelled(";", mark=","),
    "quoted decimal commas": spelled(mark=","),
    "German thousands": spelled(";", "{:,} €", ",", "."),
    "French thousands": spelled(";", "{:,}", ",", "\N{NO-BREAK SPACE}"),
    "Swiss thousands": spelled(";", "CHF {:,}", ".", "'"),
    "dollars": spelled(money="${:,.2f}"),
    "exponents": spelled(money="{:.9E}"),
    "all quoted": spelled(quoting=csv.QUOTE_ALL),
    "Windows lines": spelled(lineterminator="\r\n"),
    "old Mac lines": spelled(lineterminator="\r"),
    "question marks": spelled(gap="?"),
    "N/A": spelled(gap="N/A"),
    "title": "Sales, by town\n\n" + spelled(),
    "padded title": "Sales;;;\nExported:;today;;\n;;;\n" + spelled(";", mark=","),
    "separator hint": "sep=;\n" + spelled(";"),
    "empty rows": spelled().replace("\n", "\n\n,,,\n"),
    "empty columns": "".join(f",{line},,\n" for line in spelled().splitlines()),
    "dashes for units": spelled().replace("sold\n", "sold\n-,-,-,-\n"),
    "footnote": spelled() + "\nSource: the town hall\n",
    "notes in one cell": spelled() + "* Prices are in francs,,,\n# exported today\n",
    "comment": spelled().replace("Ames", "# checked twice\nAmes", 1),
    "header repeated": spelled().replace("None", "town,price,rooms,sold\nNone"),
    "separators after the header": spelled().replace("sold\n", "sold,,\n"),
    "separators after the rows": spelled().replace("\n", ",\n").replace("sold,", "sold"),
    "no last line break": spelled().rstrip(),
    "spaces between cells": spelled(" ", gap="NA"),
    "spaces": spelled().replace(",", " , "),
    "case": spelled().replace("Ames", " AMES", 1),
    "day first": spelled(date="%d/%m/%Y"),
    "month first": spelled(date="%m/%d/%y"),
    "dots": spelled(date="%d.%m.%Y"),
    "month names": spelled(date="%B %d, %Y"),
    "short month names": spelled(date="%d-%b-%y"),
    "weekdays": spelled(date="%a %b %d %Y 00:00:00 GMT+0000 (Greenwich Mean Time)"),
    "midnight": spelled(date="%Y/%m/%d %H:%M:%S"),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_each_spelling_gives_the_clean_table(read, name):
    pd.testing.assert_frame_equal(read(SPELLINGS[name]), CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_each_encoding_gives_the_clean_table(read, encoding):
    pd.testing.assert_frame_equal(read(SPELLINGS["German thousands"], encoding), CLEAN)


def test_a_workbook_gives_the_clean_table(tmp_path):
    path = tmp_path / "t.xlsx"
    typed = CLEAN.astype({"price": object})
    typed.loc[0, "price"], typed.loc[5, "price"] = "1,250,000.50", "?"
    with pd.ExcelWriter(path) as book:
        typed.to_excel(book, sheet_name="sales", index=False, startrow=2, startcol=1)
        book.sheets["sales"]["A1"] = "Sales"
    table = read_table(path)
    pd.testing.assert_frame_equal(table.assign(sold=table.sold.dt.as_unit("us")), CLEAN)
    with pd.ExcelWriter(path, mode="a") as book:
        CLEAN[:3].to_excel(book, sheet_name="few", index=False)
    with pytest.raises(ValueError, match=r"sheet.*sales.*few"):
        read_table(path)
    assert len(read_table(path, sheet="few")) == 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (spelled() + "Total,1297264,1225,\n", "line 10 looks like a row of totals"),
        (spelled().replace("Ames,-1234.0,2,", "Subtotal,1250980.75,,"), "line 4 looks like"),
        (spelled() + ",1297264,1225,\n", "line 10 looks like a row of totals"),
        (spelled().replace("sold\n", "sold\n,USD,count,\n"), "line 2, column 'price': 'USD'"),
        ("Title\n\n" + spelled().replace("45000.0", "4S000"), "line 7, column 'price': '4S000'"),
        (spelled().replace("45000.0", "45,000"), "line 5 has more cells"),
        (spelled(money="${}").replace("$7.5", "€7.5"), r"line 6.*not a number in \$"),
        (spelled().replace("2021-02-06", "2021-02-30"), "line 3.*not a date"),
        (spelled(date="%d/%m/%Y").replace("03/01", "01/13"), "line 2.*not a date"),
        (spelled().split("\n", 1)[1], "line 1 looks like data"),
        (spelled().replace("rooms", "price"), "'price' 2 times"),
        ('a,b\nx,"1,234"\ny,"5,678"\n', "line 2.*thousands or a decimal"),
        ("a;b\nx;1.234\ny;5.678\n", "line 2.*thousands or a decimal"),
        ("a,b\n1,01/02/2024\n2,03/04/2024\n", "line 2.*day or the month"),
        ("a,b\n1,13/01/0000\n2,14/01/2024\n", "line 2.*not a date"),
        ("a,b\n", "no rows"),
        ("", "no table"),
        ("\0\1\2", "not text"),
        (",".join(map(str, range(1001))), "limit of 1,000 columns"),
    ],
    ids=range(19),
)
def test_what_is_doubtful_is_refused_with_its_line(read, text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


def test_options_settle_doubts(read):
    assert read('a,b\nx,"1,234"\n', decimal=",").b[0] == 1.234
    assert read('a,b\nx,"1,234"\n', decimal=".").b[0] == 1234
    assert read("a;b\nx;1.234\n", decimal=",").b[0] == 1234
    assert read("a,b\n1,01/02/2024\n", dayfirst=True).b[0].month == 2
    assert read("a,b\n1,01/02/2024\n", dayfirst=False).b[0].month == 1
    assert read("a,b\n1,1\n2,2\n3,3+\n", text=["b"]).b.tolist() == ["1", "2", "3+"]


def test_signs_around_a_number(read):
    table = read('a,b,c\n12%,(5.5),"$1,234"\n7.5 %,−2,-$20\n')
    assert table.to_numpy().tolist() == [[0.12, -5.5, 1234], [0.075, -2, -20]]


@pytest.mark.skipif(not os.path.isdir("/dev/fd"), reason="pipes have no path here")
def test_a_pipe_gives_the_clean_table():
    out, into = os.pipe()
    with open(out), open(into, "w", encoding="utf-8") as writer:
        writer.write(spelled())
        writer.close()
        pd.testing.assert_frame_equal(read_table(f"/dev/fd/{out}"), CLEAN)


def test_words_that_pandas_would_convert_keep_their_spelling(read):
    assert read("a,b\nTRUE,1\n,2\nFALSE,3\n").a.dropna().tolist() == ["TRUE", "FALSE"]


def test_a_stray_word_far_down_is_found(read):
    with pytest.raises(ValueError, match="line 5002, column 'b': 'oops'"):
        read("a,b\n" + "1,2.5\n" * 5000 + "1,oops\n")


@pytest.mark.parametrize("name", ["xlsx", "xls", "ods", "csv", "de.csv", "utf16.tsv"])
def test_files_that_libreoffice_saved_give_the_clean_table(name):
    pd.testing.assert_frame_equal(read_table(SAVED / f"sales.{name}"), CLEAN)


@pytest.mark.parametrize("name", ["xlsx", "xls", "ods", "csv"])
def test_failed_formulas_are_named_in_every_format(name):
    with pytest.raises(ValueError) as error:
        read_table(SAVED / f"errors.{name}")
    assert str(error.value).split(": ", 1)[1].split(" Correct")[0].splitlines() == [
        "line 3, column 'ratio': '#DIV/0!' is not a number like the others;",
        "line 5, column 'n': '12O' is not a number like the others;",
        "line 12 looks like a row of totals or averages.",
    ]
