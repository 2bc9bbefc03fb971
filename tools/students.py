"""Made-up students, for the tests and the benchmark of grading.

They answer from the text of each sheet, in plain numpy, and share no code with its solution.
"""

import json
from collections.abc import Callable
from contextlib import redirect_stdout
from io import StringIO
from itertools import combinations_with_replacement
from pathlib import Path
from typing import Any

import numpy as np

# "margins" says by how much each decision was won; the rest is handed in.
type Answers = dict[str, Any]


def root_mean_square(residuals: Any) -> float:
    return float(np.sqrt(np.mean(np.square(residuals))))


def lead(errors: Any) -> float:
    """Return by what share the second lowest error is above the lowest."""
    first, second = sorted(errors)[:2]
    return second / first - 1


def shuffled_off(rows: Any, share: float) -> tuple[Any, Any]:
    """Split as `train_test_split` does with `random_state=0`."""
    order, size = np.random.RandomState(0).permutation(len(rows)), int(np.ceil(share * len(rows)))
    return rows[order[size:]], rows[order[:size]]


def terms(X: Any, degree: int, train: Any) -> Any:
    """Return all products up to the degree, standardized by the examples `train`."""
    factors = [
        each
        for size in range(1, degree + 1)
        for each in combinations_with_replacement(range(X.shape[1]), size)
    ]
    A = np.column_stack([X[:, each].prod(axis=1) for each in factors])
    return (A - A[train].mean(axis=0)) / A[train].std(axis=0)


def ridge_residuals(A: Any, y: Any, train: Any, lam: float) -> Any:
    A, y = A - A[train].mean(axis=0), y - y[train].mean()
    theta = np.linalg.solve(A[train].T @ A[train] + lam * np.eye(A.shape[1]), A[train].T @ y[train])
    return A @ theta - y


def evaluate_and_select(given: Any, slip: str) -> Answers:
    x, y = given["X"][:, 0], given["y"]
    rest, test = shuffled_off(np.arange(len(y)), 0.2)
    train, cv = shuffled_off(rest, 0.25)
    off = {d: np.polynomial.Legendre.fit(x[train], y[train], d)(x) - y for d in (1, 2, 4, 6, 9)}
    chooses = {"by training": train, "by test": test}.get(slip, cv)
    errors = {degree: root_mean_square(each[chooses]) for degree, each in off.items()}
    degree = min(errors, key=errors.__getitem__)
    test_rmse = root_mean_square(off[degree][test])

    rot, p = given["rot_cv"] == 1, given["probabilities"]
    costs = {
        t: int(100 * sum((p >= t) & ~rot) + given["miss_cost"] * sum((p < t) & rot))
        for t in (0.03, 0.1, 0.25, 0.5)
    }
    recall, precision = np.mean(p[rot] >= 0.5), np.mean(rot[p >= 0.5])
    return {
        "mean_price": y[train].mean(),
        "dummy_rmse": root_mean_square(y[cv] - y[train].mean()) ** (2 if slip == "no root" else 1),
        "best_degree": degree,
        "validation_rmse": root_mean_square(off[degree][cv]),
        "test_rmse": test_rmse,
        "good_enough": "no" if test_rmse > given["required"] else "yes",
        "accuracy": np.mean((p >= 0.5) == rot) * (100 if slip == "percent" else 1),
        "dummy_accuracy": 1 - rot.mean(),
        "recall": precision if slip == "swapped" else recall,
        "precision": recall if slip == "swapped" else precision,
        "best_threshold": min(costs, key=costs.__getitem__),
        "lowest_cost": min(costs.values()),
        "margins": {
            "best_degree": lead(errors.values()),
            "good_enough": lead([test_rmse, given["required"]]),
            "best_threshold": lead(costs.values()),
        },
    }


def diagnose(given: Any, slip: str) -> Answers:
    X, y = (
        np.concatenate([given[f"{v}_{n}"] for n in ("train", "more", "cv", "test")]) for v in "Xy"
    )
    m, their_degree, their_lam = given["m"], given["their_degree"], given["their_lam"]

    def errors(degree: int = their_degree, lam: float = their_lam, size: int = m) -> list[float]:
        off = ridge_residuals(terms(X, degree, slice(size)), y, slice(size), lam)
        seen = max(m, size) if slip == "unseen examples" else size
        return [root_mean_square(part) for part in (off[:seen], off[-800:-400], off[-400:])]

    today, half = errors(), errors(size=m // 2)
    by_degree = [errors(degree=degree) for degree in range(1, 7)]
    degree = 1 + int(np.argmin([each[slip != "by training"] for each in by_degree]))
    by_lam = min((errors(lam=10.0**power) for power in range(-1, 4)), key=lambda each: each[1])
    tried = {"degree": by_degree[degree - 1], "lambda": by_lam, "examples": errors(size=m + 80)}
    remedy = min(tried, key=lambda name: tried[name][1])
    variance_leads_by = (today[1] - today[0]) - (today[0] - given["baseline"])
    return {
        "train_rmse": today[0] ** (2 if slip == "no root" else 1),
        "validation_rmse": today[1],
        "fault": "variance" if (variance_leads_by > 0) != (slip == "swapped") else "bias",
        "best_degree": degree,
        "lam_rmse": by_lam[1],
        "half_train_rmse": half[0],
        "half_validation_rmse": half[1],
        "remedy": remedy,
        "remedy_rmse": tried[remedy][1],
        "test_rmse": tried[remedy][1 if slip == "no test" else 2],
        "margins": {
            "fault": abs(variance_leads_by) / given["baseline"],
            "best_degree": lead(each[1] for each in by_degree),
            "remedy": lead(each[1] for each in tried.values()),
        },
    }


def capstone(given: Any, slip: str) -> Answers:
    sales, theirs = given["sales"], given["theirs"]

    def errors(table: Any, degree: int, lam: float, district: bool) -> list[float]:
        rest, test = shuffled_off(np.arange(len(table)), 0.2)
        train, cv = shuffled_off(rest, 0.3)
        X = table.drop(columns=["price", "district"]).to_numpy(float)
        X = terms(np.where(np.isnan(X), np.nanmean(X[train], axis=0), X), 1, train)
        one_hot = [table.district == name for name in table.district.unique() if district]
        A = np.column_stack([terms(X, degree, train), *one_hot])
        off = ridge_residuals(A, table.price.to_numpy(), train, lam)
        return [root_mean_square(off[part]) for part in (train, cv, test)]

    numbers = sales.drop(columns=["price", "district"])
    leaks = [name for name in numbers if numbers[name].corr(sales.price) > 0.95]
    impossible = numbers < 0
    traps = {
        "leak": leaks,
        "sentinel": impossible.any().any(),
        "duplicates": sales.duplicated().any(),
    }
    [trap] = [name for name in traps if traps[name]]
    table = sales.mask(sales == -999).drop(columns=leaks).drop_duplicates()
    table = sales if slip == "trap left in" else table
    today = errors(table, **theirs)
    changes = [("degree", 1), ("degree", 2), ("degree", 4), ("lam", 0.01), ("lam", 1000)]
    changes.append(("district", not theirs["district"]))
    tried = {c: errors(table, **theirs | dict([c])) for c in changes if theirs[c[0]] != c[1]}
    best = min(tried, key=lambda change: tried[change][1])
    variance_leads_by = (today[1] - today[0]) - (today[0] - given["baseline"])
    return {
        "their_rmse": errors(sales, **theirs)[2 if slip == "by test" else 1],
        "empty_cells": sales.size - sales.count().sum(),
        "trap": trap,
        "train_rmse": today[0],
        "validation_rmse": today[1],
        "fault": "variance" if (variance_leads_by > 0) != (slip == "swapped") else "bias",
        "setting": best[0],
        "mended_rmse": tried[best][1],
        "test_rmse": tried[best][1 if slip == "no test" else 2],
        "margins": {
            "fault": abs(variance_leads_by) / given["baseline"],
            "setting": lead([today[1], *(each[1] for each in tried.values())]),
        },
    }


SOLVERS: dict[str, Callable[[Any, str], Answers]] = {
    "1_evaluate_and_select": evaluate_and_select,
    "2_diagnose": diagnose,
    "3_capstone": capstone,
}
SLIPS = {
    "1_evaluate_and_select": ["by training", "by test", "no root", "percent", "swapped"],
    "2_diagnose": ["by training", "unseen examples", "no root", "swapped", "no test"],
    "3_capstone": ["trap left in", "by test", "swapped", "no test"],
}


def work(sheet: Path, student_id: str, solve: Callable[[Any], Answers]) -> tuple[Any, Answers]:
    """Run the students' version of a sheet. Return the notebook to hand in, and its answers."""
    notebook = json.loads(sheet.read_bytes())
    *cells, last = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    variables: dict[str, Any] = {}
    for cell in cells:
        cell["source"] = "".join(cell["source"]).replace('id = ""', f"id = {student_id!r}", 1)
        with redirect_stdout(StringIO()):
            exec(cell["source"], variables)
    answers = solve(variables)
    with redirect_stdout(StringIO()) as printed:
        exec("".join(last["source"]), variables | answers)
    last["outputs"] = [{"output_type": "stream", "name": "stdout", "text": printed.getvalue()}]
    for count, cell in enumerate([*cells, last], start=1):
        cell["execution_count"] = count
    return notebook, answers


def student(sheet: Path, student_id: str, slip: str = "", **typed: Any) -> tuple[Any, Answers]:
    """Answer one of our sheets, with one slip or none. What is `typed` replaces an answer."""
    return work(sheet, student_id, lambda given: SOLVERS[sheet.stem](given, slip) | typed)
