"""The command `ml-course grade`: print the summary, and write the files that were asked for."""

import os
from pathlib import Path

from ml_course.classroom.copying import NOTEBOOKS
from ml_course.classroom.writing import write_and_keep
from ml_course.homework.feedback import feedback_pages
from ml_course.homework.files import Files
from ml_course.homework.grading import grade_all
from ml_course.homework.proofing import TRIAL_IDS, require_same_answers, require_same_data
from ml_course.homework.source import Source
from ml_course.homework.summary import summary
from ml_course.homework.table import grades_as_csv


def our_sources() -> list[Source]:
    return [Source(path) for path in sorted(NOTEBOOKS.glob("solutions/*.ipynb"))]


def their_sources(paths: list[Path]) -> list[Source]:
    """A solution may have been edited since its sheet was made, so each is tried again."""
    sources: dict[str, Source] = {}
    for path in dict.fromkeys(paths):
        source = Source(path)
        if source.version in sources:
            other = sources[source.version].solution.path
            raise ValueError(f"{other} and {path} have the same questions. Give only one of them.")
        first, second = (source.solution.work_out(TRIAL_IDS[0]) for _ in range(2))
        require_same_answers(first, second)
        require_same_data(source.solution, TRIAL_IDS[0], first)
        sources[source.version] = source
    return list(sources.values())


def run_grading(
    paths: list[Path], csv: Path | None, feedback: Path | None, sheet: list[Path], any_version: bool
) -> bool:
    """Return whether every file was graded or counted, with nothing for the teacher to look at."""
    if not any(map(os.path.exists, paths)):
        raise ValueError(f"There is no file or folder {paths[0]}.")
    if csv and (csv.suffix.lower() != ".csv" or not os.path.isdir(csv.parent)):
        raise ValueError(f"Cannot write {csv}: --csv needs a .csv file in a folder that exists.")
    if feedback and any(os.path.realpath(feedback) == os.path.realpath(each) for each in paths):
        raise ValueError("--feedback needs a folder of its own, apart from the hand-ins.")

    sources = [*their_sources(sheet), *our_sources()]
    files = Files(paths, outputs=[*sheet, *filter(None, [csv, feedback])])
    results = grade_all(files, sources, any_version)
    if not (results.grades or results.lessons or results.refused or files.passed_over):
        raise ValueError(f"There is nothing to grade in {', '.join(map(str, paths))}.")
    print(summary(results, files.passed_over))
    if csv:
        write_and_keep(csv, grades_as_csv(results))
        print(f"Wrote {csv}.")
    if feedback:
        for name, page in feedback_pages(results.grades):
            write_and_keep(feedback / name, page)
        print(f"Wrote {len(results.grades)} pages of feedback to {feedback}.")
    return not results.refused and not any(grade.notes for grade in results.grades)
