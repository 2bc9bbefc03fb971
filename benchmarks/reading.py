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
            table.to_csv(clean, index=False)
            money = table.assign(y=(1000 * table.y).map("${:,.2f}".format))
            days = pd.Timestamp("2015") + pd.to_timedelta(table.index // 200, "D")
            spellings = {
                "clean": partial(table.to_csv, other, index=False),
                "semicolons, decimal commas": partial(
                    table.to_csv, other, sep=";", decimal=",", index=False
                ),
                "dollars and dates": partial(
                    money.assign(c0=days.strftime("%d/%m/%Y")).to_csv, other, index=False
                ),
            }
            for name, save in spellings.items():
                save()
                own, peer = seconds(partial(read_table, other), partial(pd.read_csv, clean))
                memory = f"{peak_megabytes(partial(read_table, other)):.0f} MB"
                row(f"{clean.stat().st_size / 1e6:.0f} MB, {name}", own, peer, memory)
