"""`read_table`, beside `pandas.read_csv` on the clean file"""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.diagnosing import made_up
from benchmarks.timing import peak_megabytes, row, seconds
from helpers import read_table


def main() -> None:
    with TemporaryDirectory() as folder:
        clean, other = Path(folder, "clean.csv"), Path(folder, "other.csv")
        for m in 12_000, 60_000, 600_000:
            table = made_up(m, 8, 2)
            stamps = pd.Timestamp("2015") + pd.to_timedelta(7 * table.index, "min")
            named = table.assign(c0=stamps, c1=[f"Customer {k}" for k in range(m)])
            money = (1000 * table.y).map("${:,.2f}".format)
            spellings = {  # the clean table, the table as it is saved, and how
                "clean": (table, table, {}),
                "semicolons, decimal commas": (table, table, {"sep": ";", "decimal": ","}),
                "dollars and dates": (
                    table.assign(c0=stamps.date),
                    table.assign(c0=stamps.strftime("%d/%m/%Y"), y=money),
                    {},
                ),
                "a name and a time for each row": (named, named, {}),
            }
            for name, (plain, saved, options) in spellings.items():
                plain.to_csv(clean, index=False)
                saved.to_csv(other, index=False, **options)
                own, peer = seconds(partial(read_table, other), partial(pd.read_csv, clean))
                memory = f"{peak_megabytes(partial(read_table, other)):.0f} MB"
                row(f"{clean.stat().st_size / 1e6:.0f} MB, {name}", own, peer, memory)
