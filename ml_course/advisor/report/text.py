"""A report's blocks as plain text."""

from textwrap import fill

from helpers.words import printable
from ml_course.advisor.report.blocks import Block, Code, Paragraph, Table


def as_text(blocks: list[Block]) -> str:
    text = "\n\n".join(map(_written, blocks))
    return "\n".join(map(printable, text.split("\n")))


def _written(block: Block) -> str:
    match block:
        case Paragraph(lead, words):
            return fill(f"{lead}: {words}", 100, break_on_hyphens=False, break_long_words=False)
        case Table(header, rows):
            widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
            return "\n".join(
                "  ".join(map(str.ljust, row, widths, strict=True)).rstrip()
                for row in [header, *rows]
            )
        case Code(lines):
            return lines
