"""Sphinx's settings. Formulas become MathML, which browsers typeset without a script."""

import re
from pathlib import Path
from typing import Any

from docutils import nodes
from latex2mathml.converter import convert

project = html_title = "What to Try Next"
extensions = ["myst_parser", "sphinx.ext.githubpages"]
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
smartquotes = False

html_theme = "furo"
html_theme_options = {"top_of_page_buttons": list[str]()}
pygments_dark_style = "a11y-dark"
html_favicon, html_search_scorer = "icon.svg", str(Path(__file__).with_name("scorer.js"))
html_math_renderer = "mathml"
html_extra_path, html_static_path = ["files"], ["static"]
html_css_files, templates_path = ["course.css"], ["templates"]
html_copy_source = html_show_copyright = html_use_index = False


RESPELLED = {  # what the converter sets badly
    r"\\bar\b": r"\\overline",
    r"\\[bB]ig(?=[(\[])": r"\\left",
    r"\\[bB]ig(?=[)\]])": r"\\right",
    r"(?<=[\w)}] )\\log": r"\\,\\log",
    r"\\(log|tanh) (?=\w)": r"\\\1\\,",
}


def typeset(latex: str, display: str) -> str:
    for pattern, spelling in RESPELLED.items():
        latex = re.sub(pattern, spelling, latex)
    return convert(latex, display=display)


def inline_formula(writer: Any, node: nodes.math) -> None:
    mathml = typeset(node.astext(), "inline")
    if isinstance(node.parent.parent.parent.parent, nodes.thead):  # a column's name is plain text
        mathml = f'<span role="math" aria-label="{re.sub("<[^>]+>", "", mathml)}">{mathml}</span>'
    writer.body.append(mathml)
    raise nodes.SkipNode


def display_formula(writer: Any, node: nodes.math_block) -> None:
    """Formulas that stand side by side can stand one under another on a phone."""
    parts = "".join(typeset(part, "block") for part in node.astext().split(r"\qquad"))
    writer.body.append(f'<div class="course-formula">{parts}</div>')
    raise nodes.SkipNode


def setup(app: Any) -> None:
    app.add_html_math_renderer("mathml", (inline_formula, None), (display_formula, None))
