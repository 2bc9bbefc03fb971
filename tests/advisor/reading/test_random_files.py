"""A random table, saved in a random way, is read exactly. With a slip, its line is named."""

import csv
import gzip
import io
import re
from random import Random

import pandas as pd
import pytest

from helpers import read_table

WORDS = ["Ames", "Zürich", "St. Paul, MN", 'the "Oaks"', "a;b", "two\nlines", "Average", "x|y"]
DATES = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y"]


def random_column(rng, kind, m, mark):
    """Return its values, and the cells that spell them."""
    if kind == "word":
        values = rng.choices(WORDS, k=m)
        return [value.replace("\n", " ") for value in values], values
    if kind == "date":
        days = [19, *rng.sample(range(9000), m - 1)]  # a 20th settles the order
        values, form = (
            [pd.Timestamp("2000") + pd.Timedelta(days=d) for d in days],
            rng.choice(DATES),
        )
        return values, [value.strftime(form) for value in values]
    if kind == "count":
        values = [rng.randrange(3, 900) for _ in range(m)]
        return values, list(map(str, values))
    values = [rng.randrange(-(10**8), 10**8) / 100 for _ in range(m)]
    form = rng.choice(["{:.2f}", "{:,.2f}", "${:,.2f}", "{:.2f} kg", "{:.9e}"])
    marks = str.maketrans(".,", ",." if mark == "," else ".,")
    cells = [form.format(value).translate(marks) for value in values]
    for k in rng.sample(range(m), 2):
        values[k], cells[k] = None, rng.choice(["", "?", "NA"])
    return values, cells


def random_file(seed, folder, slip=None):
    """Return the table, its file, and the line of the slip."""
    rng = Random(seed)
    m, mark = rng.choice([15, 40, 260]), rng.choice(".,")
    kinds = ["count", *rng.choices(["word", "date", "count", "amount"], k=rng.randint(1, 6))]
    rng.shuffle(kinds)
    columns = {f"{kind} {k}": random_column(rng, kind, m, mark) for k, kind in enumerate(kinds)}
    rows = [list(row) for row in zip(*(cells for _, cells in columns.values()), strict=True)]
    separator, end = rng.choice(",;\t|"), rng.choice(["\n", "\r\n", "\r"])
    quoting, padding = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]), [""] * rng.choice([0, 0, 2])

    def written(cells):
        csv.writer(out := io.StringIO(), delimiter=separator, quoting=quoting).writerow(
            cells + padding
        )
        return out.getvalue().removesuffix("\r\n") + "\n"

    at, place = rng.randrange(1, m), kinds.index("count")
    if slip == "stray":
        rows[at][place] += "O"
    elif slip == "lost cell":
        del rows[at][place]
    elif slip == "extra cell":
        rows[at].insert(place, "7")
    elif slip == "lone quote":
        rows[at][place] = "QUOTE"
    lines = [
        written(row) + rng.choices(["", "\n", written([""] * len(kinds))], [18, 1, 1])[0]
        for row in rows
    ]
    top = rng.choice(["", "Sales\n\n", "Sales, by town\nExported today\n"]) + written([*columns])
    line = (top + "".join(lines[:at])).count("\n") + 1
    text = top + "".join(lines) + rng.choice(["", "\nSource: the town hall\n"])
    text = re.sub('"?QUOTE"?', '"7', text)
    data = text.replace("\n", end).encode(rng.choice(["utf-8", "utf-8-sig", "cp1252", "utf-16"]))
    (folder / "t.csv").write_bytes(rng.choice([bytes, gzip.compress])(data))
    return (
        pd.DataFrame({name: values for name, (values, _) in columns.items()}),
        folder / "t.csv",
        line,
    )


SEEDS = range(100)


def test_a_random_file_is_read_exactly(tmp_path):
    for seed in SEEDS:
        table, path, _ = random_file(seed, tmp_path)
        pd.testing.assert_frame_equal(
            read_table(path), table, check_dtype=False, check_exact=True, obj=f"seed {seed}"
        )


@pytest.mark.parametrize("slip", ["stray", "lost cell", "extra cell", "lone quote"])
def test_a_random_slip_is_stopped_with_its_line(tmp_path, slip):
    for seed in SEEDS:
        _, path, line = random_file(seed, tmp_path, slip)
        with pytest.raises(ValueError, match=rf"t\.csv: line {line}\b"):
            read_table(path)
