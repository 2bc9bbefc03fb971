"""A test set that counts how often it was used."""

from typing import Any

import numpy as np

from helpers.data.rows import Rows


class Sealed:
    """Keep test rows out of sight until `open` is called."""

    def __init__(self, rows: Any) -> None:
        rows = rows._rows if isinstance(rows, Sealed) else rows  # a cell may run twice
        self._rows: Rows = rows if isinstance(rows, Rows) else Rows(*rows)
        self.opened = 0

    def open(self) -> Rows:
        self.opened += 1
        return self._rows

    def __repr__(self) -> str:
        warning = "If a look changed a choice, it is no longer a fair test"
        often = f"opened {self.opened} times. {warning}"
        state = {0: "never opened", 1: "opened once"}.get(self.opened, often)
        return f"Test set of {np.size(self._rows.y)} rows, {state}."
