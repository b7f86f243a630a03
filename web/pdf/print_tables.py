"""Choose the column widths of printed tables. LaTeX's own choice can be narrower than a word."""

import re

from docutils import nodes
from sphinx import addnodes

LINE = 92  # Characters of table text across the page.
ROWS_KEPT_TOGETHER = 15
GAP = 3  # Characters between columns.


def visible_text(cell: nodes.Element) -> str:
    """Roughly what the cell shows, with one letter for each TeX command."""
    text = re.sub(r"\\svmpage\{.*?\}", "p.000", cell.astext())
    for footnote in cell.findall(nodes.footnote):
        text = text.replace(footnote.astext(), "")
    return re.sub(r"\\[a-zA-Z]+ ?", "x", text).translate(str.maketrans("", "", "{}^"))


def column_widths(columns: list[list[str]]) -> list[int]:
    """Give each column its longest word, and share out the rest by what each would still use."""
    least = [max(map(len, " ".join(texts).split()), default=0) + GAP + 2 for texts in columns]
    wanted = [
        max(map(len, texts)) + GAP + 2 - low for texts, low in zip(columns, least, strict=True)
    ]
    share = min(1, max(0, LINE - sum(least)) / max(1, sum(wanted)))
    return [low + round(share * more) for low, more in zip(least, wanted, strict=True)]


def fit_tables(tree: nodes.document) -> None:
    for table in list(tree.findall(nodes.table)):
        rows = [map(visible_text, row.findall(nodes.entry)) for row in table.findall(nodes.row)]
        widths = column_widths([list(column) for column in zip(*rows, strict=True)])
        whole = max(LINE, sum(widths))
        spec = "".join(rf">{{\raggedright\arraybackslash}}\X{{{w}}}{{{whole}}}" for w in widths)
        table.parent.insert(table.parent.index(table), addnodes.tabular_col_spec(spec=spec))
        if len(rows) > ROWS_KEPT_TOGETHER:
            table["classes"].append("longtable")
