"""The command `ml-course diagnose`: print the report, and write the files that were asked for."""

import sys
import warnings
from pathlib import Path
from typing import Any

from ml_course.advisor.diagnose import diagnose
from ml_course.advisor.read.files import WORKBOOKS
from ml_course.advisor.report.predictions import predictions_as_csv
from ml_course.spreadsheet import as_bytes


def run_diagnosis(
    file: Path,
    json: bool,
    html: Path | None,
    predict: Path | None,
    output: Path | None,
    **options: Any,
) -> None:
    if bool(predict) != bool(output):
        raise ValueError("--predict and --output go together: the new rows, and where to write.")
    if output and output.suffix.lower() in WORKBOOKS:
        raise ValueError(f"--output is written as CSV, so name it {output.stem}.csv.")
    if predict and not predict.exists():
        raise ValueError(f"Cannot read {predict}: there is no such file.")
    _check_outputs([file, *filter(None, [predict])], list(filter(None, [html, output])))

    report = diagnose(file, progress=True, **options)
    print(report.to_json() if json else report)
    if html:
        _write(html, report.to_html().encode(errors="replace"))
    if predict and output:
        with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
            text = predictions_as_csv(report.fit(), predict)
        for message in dict.fromkeys(str(each.message) for each in caught):
            print(f"ml-course: {message}", file=sys.stderr)
        _write(output, as_bytes(text))


def _check_outputs(inputs: list[Path], outputs: list[Path]) -> None:
    for place, path in enumerate(outputs):
        if path.is_dir() or not path.parent.is_dir():
            raise ValueError(f"Cannot write {path}: it is a folder, or its folder does not exist.")
        for other in [*inputs, *outputs[:place]]:
            both_exist = path.exists() and other.exists()
            if path.samefile(other) if both_exist else path.resolve() == other.resolve():
                raise ValueError(f"Writing {path} would overwrite {other}. Choose another name.")


def _write(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        raise ValueError(f"Cannot write {path}: {error.strerror}.") from None
    print(f"Wrote {path}.", file=sys.stderr)
