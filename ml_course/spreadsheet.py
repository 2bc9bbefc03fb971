"""What a CSV file needs so that a spreadsheet shows it as it was meant."""

import re

# A cell that begins with one of -+=@ is run as a formula. Where a spreadsheet expects another
# separator than the file has, a cell can also begin in the middle of our text.
FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=(?:[^\S\t\r\n]|")*[-+=@])|^(?=[\t\r])""")


def as_text(text: str) -> str:
    """Put an apostrophe wherever a formula could begin."""
    return FORMULA.sub("'", text.replace("\0", ""))


def as_bytes(table: str) -> bytes:
    return table.encode("ascii" if table.isascii() else "utf-8-sig", "replace")  # for Excel
