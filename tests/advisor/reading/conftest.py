import numpy as np
import pandas as pd
import pytest

from helpers import read_table


@pytest.fixture
def save(tmp_path):
    """In the text, " / " stands for a line break."""

    def save(text, encoding="utf-8"):
        (tmp_path / "t.csv").write_bytes(text.replace(" / ", "\n").encode(encoding))
        return tmp_path / "t.csv"

    return save


@pytest.fixture
def read(save):
    return lambda lines, saved_as="utf-8", **options: read_table(save(lines, saved_as), **options)


@pytest.fixture
def column(read):
    """Read these cells as the column `b` of a file."""

    def column(cells, **options):
        rows = "".join(f'{k * 7 % 31},"{cell}"\n' for k, cell in enumerate(cells))
        return read(f"a,b\n{rows}", **options).b

    return column


@pytest.fixture
def sample():
    rng = np.random.default_rng(0)
    x = rng.normal(size=60).round(3)
    return pd.DataFrame({"x": x, "y": (2 * x + rng.normal(size=60)).round(3)})
