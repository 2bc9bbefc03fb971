"""Run a lesson's source in this process, once for all tests."""

import warnings
from contextlib import redirect_stdout
from functools import cache
from io import StringIO
from types import SimpleNamespace

import jupytext
import matplotlib.pyplot as plt
import pytest

from helpers import Lab
from helpers.live.picture import Picture


def run(cell, names):
    """Return what the cell prints."""
    with redirect_stdout(StringIO()) as printed, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
        exec(cell, names)
    plt.close("all")
    return printed.getvalue()


@cache
def run_lesson(source):
    cells, made, names = jupytext.read(source).cells, [], {}

    def recording(kind):
        build = kind.__init__
        return lambda self, *args, **options: (build(self, *args, **options), made.append(self))[0]

    with pytest.MonkeyPatch.context() as patch:
        for kind in Lab, Picture:
            patch.setattr(kind, "__init__", recording(kind))
        printed = {
            cell.source: run(cell.source, names) for cell in cells if cell.cell_type == "code"
        }
    labs, pictures = ([each for each in made if isinstance(each, kind)] for kind in (Lab, Picture))
    return SimpleNamespace(
        source=source, printed=printed, names=names, labs=labs, pictures=pictures
    )
