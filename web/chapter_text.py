"""Read a page's words from its file, for the steps that need them before Sphinx has read it."""

import json
import re
from pathlib import Path


def markdown_of(path: Path) -> str:
    """The whole of a Markdown file, or the Markdown cells of a notebook."""
    text = path.read_text(encoding="utf-8")
    if path.suffix != ".ipynb":
        return text
    cells = json.loads(text)["cells"]
    return "\n\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")


def title_of(path: Path) -> str:
    heading = re.search(r"^# (.*)", markdown_of(path), re.MULTILINE)
    return heading[1] if heading else path.stem
