"""What cleaning hands to the trials."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ml_course.advisor.findings import Finding


@dataclass(frozen=True, eq=False)
class Problem:
    features: pd.DataFrame
    y: np.ndarray
    target: str
    classes: bool
    groups: np.ndarray | None  # rows with the same number stay in one fold
    time: np.ndarray | None  # the rank of each row in time
    findings: list[Finding]
