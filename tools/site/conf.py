"""Sphinx's settings. Formulas become MathML, which browsers typeset without a script."""

import re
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
html_favicon = "icon.svg"
html_math_renderer = "mathml"
html_extra_path, html_static_path = ["files"], ["static"]
html_css_files, templates_path = ["course.css"], ["templates"]
html_copy_source = html_show_copyright = html_use_index = False


def typeset(node: nodes.Element, display: str) -> str:
    r"""The converter does not pair up brackets that are written with \big."""
    latex = re.sub(r"\\[bB]ig(?=[(\[])", r"\\left", node.astext())
    return convert(re.sub(r"\\[bB]ig(?=[)\]])", r"\\right", latex), display=display)


def inline_formula(writer: Any, node: nodes.math) -> None:
    writer.body.append(typeset(node, "inline"))
    raise nodes.SkipNode


def display_formula(writer: Any, node: nodes.math_block) -> None:
    writer.body.append(f'<div class="course-formula">{typeset(node, "block")}</div>')
    raise nodes.SkipNode


def setup(app: Any) -> None:
    app.add_html_math_renderer("mathml", (inline_formula, None), (display_formula, None))
