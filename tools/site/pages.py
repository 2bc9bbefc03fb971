"""Turn a lesson into a page of Markdown, with its outputs as HTML."""

import ast
import json
import re
from base64 import b64decode
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Any

from PIL import Image

from ml_course.classroom.stamps import exercise_of
from tools import build

PRELUDE = """from pathlib import Path as _Path
from tools.site.figures import show_as_html as _show_as_html
_show_as_html(_Path({files!r}))"""
HOW_TO_START = '<a href="notebooks.html">how to start it</a>'
ONLY_SHOWS = re.compile(r"labs\.|pictures\.|quiz\(|\w+_lab\(")
LINK = re.compile(r"(?<=\]\()(\w+\.ipynb|#)[^)]*")  # to a lesson, or within one
EXERCISE = re.compile(r'data-exercise="(\w+)"')


def lesson(source: Path, files: Path, has_python: bool) -> str:
    """Run the lesson with its claims. Its pictures and frames go to `files`."""
    notebook = build.execute(source, first=PRELUDE.format(files=str(files)))
    parts: list[str] = []
    functions: list[str] = []
    for cell in build.for_students(notebook.cells, build.SITE):
        if cell.cell_type == "markdown":
            parts.append(LINK.sub(lambda m: m[0].lower().replace(".ipynb", ".md"), cell.source))
        elif name := exercise_of(cell):
            parts += _exercise(name, cell.source, functions, has_python)
        else:
            statements = ast.parse(cell.source).body
            functions += [ast.unparse(s) for s in statements if isinstance(s, ast.FunctionDef)]
            only_shows = ONLY_SHOWS.match(cell.source) and len(statements) == 1
            parts += [] if only_shows else [_fenced("python", cell.source)]
            parts += [_raw(_output(output, files)) for output in cell.outputs]
    title, _, rest = "\n\n".join(parts).partition("\n")
    offer = (
        f'<p class="course-offer"><a href="notebooks/{source.stem}.ipynb" download>Download this '
        f"page as a notebook</a>, and see {HOW_TO_START}.</p>"
    )
    return "\n\n".join([title, _raw(offer), rest])


def needs_notebook(what: str) -> str:
    return f'<p class="course-note">{what} runs only in the notebook. See {HOW_TO_START}.</p>'


def save(files: Path, content: bytes, suffix: str) -> str:
    """Name a file after its content, and return its address."""
    address = f"figures/{sha256(content).hexdigest()[:12]}{suffix}"
    (files / address).write_bytes(content)
    return address


def first_lab(page: str) -> str:
    return _raw(re.findall(r'(?s)<div class="course-lab".*?</figure></div>', page)[0])


def fill_in(path: Path, **values: str) -> None:
    text = re.sub(r"\{\{(\w+)\}\}", lambda m: values[m[1]], path.read_text("utf-8"))
    path.write_text(text, "utf-8")


def exercises_as_script(pages: list[str]) -> str:
    """Every page shows the progress in all lessons, so it must know their exercises."""
    pairs = zip(build.SOURCES, pages, strict=True)
    names = {source.stem: EXERCISE.findall(page) for source, page in pairs}
    return f"const EXERCISES = {json.dumps(names)};\n"


def _exercise(name: str, source: str, functions: list[str], has_python: bool) -> list[str]:
    """An answer may call the `functions` that the lesson has defined so far, as in a notebook."""
    is_task = build.is_task(name)
    if is_task or not has_python:
        note = needs_notebook("This task uses scikit-learn, so it" if is_task else "This exercise")
        return [_raw(note), _fenced("python", source)]
    stub = escape(source[: source.rindex("check(")].strip())
    given = escape("\n".join(functions))
    html = f"""<div class="course-exercise" data-exercise="{name}" data-given="{given}">
<textarea aria-label="Your code for {name}" aria-describedby="keys-{name}"
 spellcheck="false" autocapitalize="off" autocorrect="off" autocomplete="off">{stub}\n</textarea>
<p class="course-buttons"><button type="button">Check</button>
<button type="button" hidden>Stop</button> <button type="button">Start again</button>
<small id="keys-{name}">You can use numpy, as np, and the functions above.
<span class="course-keys">Shift+Enter checks. Ctrl+] and Ctrl+[ indent.</span></small></p>
<noscript><p class="course-note">To check your answer here, turn JavaScript on.</p></noscript>
<p class="course-unsaved" role="alert"></p><pre class="course-printed"></pre>
<div class="course-outcome" role="status"></div></div>"""
    return [_raw(html)]


def _output(output: Any, files: Path) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        address = save(files, b64decode(data["image/png"]), ".png")
        width, height = Image.open(files / address).size
        size, alt = f'width="{width}" height="{height}"', "The chart that the code above draws"
        return f'<img class="course-plot" src="{address}" {size} loading="lazy" alt="{alt}">'
    if html := data.get("text/html", "").replace("<th></th>", "<td></td>"):  # as pandas leaves them
        return html if "course-picture" in html else f'<div class="course-output">{html}</div>'
    return f'<pre class="course-printed">{escape(output.get("text") or data["text/plain"])}</pre>'


def _raw(html: str) -> str:
    return _fenced("{raw} html", html)


def _fenced(kind: str, text: str) -> str:
    return f"``````{kind}\n{text}\n``````"
