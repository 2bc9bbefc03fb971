"""Starting up, running a lesson, and the kernel's work for a lab's first chart beside pyplot's"""

import json
import random
import subprocess
import sys
import time
from functools import partial
from typing import Any

import jupytext
import psutil

from benchmarks.timing import row, seconds
from tools.build import SOURCES


def python(*arguments: str) -> str:
    return subprocess.run(
        [sys.executable, *arguments], check=True, capture_output=True, text=True
    ).stdout


def code_cells(place: int) -> list[str]:
    return [cell.source for cell in jupytext.read(SOURCES[place]).cells if cell.cell_type == "code"]


def run_lesson(place: int) -> dict[str, Any]:
    """Run one lesson in this process. Building a lab's figure counts for both sides."""
    from IPython.core.interactiveshell import InteractiveShell
    from IPython.core.pylabtools import print_figure  # what pyplot does at the end of a cell

    from helpers import Lab

    shell, labs, total = InteractiveShell.instance(), [], 0.0
    show = Lab._ipython_display_
    Lab._ipython_display_ = lambda lab: labs.append([lab])
    charts = []
    for cell in code_cells(place):
        count, start = len(labs), time.perf_counter()
        shell.run_cell(cell).raise_error()
        if len(labs) > count:
            lab = labs[-1][0]
            lab.frame(lab.start)
            built = time.perf_counter() - start
            own, peer = seconds(
                partial(show, lab), partial(print_figure, lab.figure, dpi=100), budget=0
            )
            charts.append([built + own, built + peer])
            total += built + own
        else:
            total += time.perf_counter() - start
    sizes = [psutil.Process().memory_info().rss / 1e6]
    lab = max(
        (each for [each] in labs if not each.slow),
        key=lambda each: len(each.controls),
        default=labs[0][0],
    )
    counts = [len(control.values) for control in lab.controls.values()]
    rng = random.Random(0)
    for _ in range(2):  # the first round fills the lab's caches
        for _ in range(0 if lab.slow else 1000):
            lab.frame([rng.randrange(count) for count in counts])
        sizes.append(psutil.Process().memory_info().rss / 1e6)
    return {"charts": charts, "total": total, "sizes": sizes}


def main() -> None:
    imports = partial(
        python, "-c", "import sklearn.linear_model, sklearn.model_selection, matplotlib.pyplot"
    )
    own, peer = seconds(partial(python, "-m", "helpers.cli", "-h"), imports, budget=5)
    row("`ml-course --help`", own, peer, "importing scikit-learn and pyplot")
    for place, source in enumerate(SOURCES):
        own, peer = seconds(partial(python, "-c", code_cells(place)[0]), imports, budget=6)
        row(f"{source.name[:2]}, first cell", own, peer, "importing scikit-learn and pyplot")
        found = json.loads(python("-m", "benchmarks.lessons", str(place)).splitlines()[-1])
        own, peer = max(found["charts"], key=lambda pair: pair[0] / pair[1])
        memory = " → ".join(f"{size:.0f}" for size in found["sizes"])
        note = f"Run All {found['total']:.1f} s; {memory} MB after 0, 1,000 and 2,000 moves"
        row(f"{source.name[:2]}, first chart of its worst lab", own, peer, note)


if __name__ == "__main__":
    print("\n" + json.dumps(run_lesson(int(sys.argv[1]))))
