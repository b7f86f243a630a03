"""Mark the code cells that run in the page, and say of the others what they need."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from svmcourse.repository import Repository
from svmlib.explorers.display import MIME_TYPE
from web.html.dataflow import names_of, needs
from web.html.markup import json_script, raw_html
from web.notebooks.builder import notebook_path

logger = logging.getLogger(__name__)

Record = dict[str, object]


def kernel_note(packages: str, repository: Repository | None, page: str) -> nodes.paragraph:
    text = f"This cell needs {packages}, which the page cannot run. "
    note = nodes.paragraph("", text, classes=["kernel-note"])
    if repository:
        note += nodes.reference(
            "", "Run it in Binder.", refuri=repository.binder(notebook_path(page))
        )
    else:
        note += nodes.Text("Download the notebook to run it in Jupyter.")
    return note


def read_code_cells(path: Path, page: str) -> dict[int, nbformat.NotebookNode]:
    """By position. Read without validation, which would make up an id for a cell that has none."""
    cells = nbformat.v4.reads(path.read_text(encoding="utf-8")).cells
    code = {index: cell for index, cell in enumerate(cells) if cell.cell_type == "code"}
    if len({cell.get("id") for cell in code.values()} - {None}) < len(code):
        logger.warning(
            "Each code cell needs an id of its own, under which readers' edits are saved. "
            "Save the notebook in format 4.5 or later, as JupyterLab does.",
            location=page,
        )
    return code


def describe_cells(app: Sphinx, tree: nodes.document, page: str, source: Path) -> Iterator[Record]:
    """Give each code cell its address and its note, and yield what the page's script needs."""
    code = read_code_cells(app.srcdir / source, page)
    shown = {box["cell_index"]: box for box in tree.findall(nodes.container) if "cell_index" in box}
    repeats = Counter[str]()
    all_needs = needs([cell.source for cell in code.values()])
    for (index, cell), need in zip(code.items(), all_needs, strict=True):
        text, name = cell.source, cell.get("id", str(index))
        packages = " and ".join(sorted(need.packages))
        if need.stranded:
            logger.warning(
                f"The cell that begins {text.splitlines()[0]!r} could run in the page, but takes "
                f"{', '.join(sorted(need.stranded))} from a cell that needs {packages}. "
                "Define that in a cell of its own.",
                location=page,
            )
        box = shown.get(index, nodes.container())
        box["ids"].insert(0, f"cell-{name}")
        if packages:
            for part in box.findall(nodes.container):
                if "cell_input" in part["classes"]:
                    part += kernel_note(packages, app.config.svm_repository, page)
            yield {"id": name, "needs": packages, "binds": sorted(names_of(text).binds)}
        else:
            # Saved edits hold this digest, so a new formula would make them all look outdated.
            digest = hashlib.sha256(f"{repeats[text]}:{text}".encode()).hexdigest()[:12]
            repeats[text] += 1
            yield {"id": name, "source": text, "digest": digest, "explorers": explorers_in(cell)}


def explorers_in(cell: nbformat.NotebookNode) -> list[Record]:
    bundles = [output.get("data", {}) for output in cell.outputs]
    return [json.loads(bundle[MIME_TYPE]) for bundle in bundles if MIME_TYPE in bundle]


def mark_cells(app: Sphinx, tree: nodes.document, page: str) -> None:
    if app.builder.format != "html":
        return
    source = Path(app.env.doc2path(page, base=False))
    cells = list(describe_cells(app, tree, page, source)) if source.suffix == ".ipynb" else []
    data: Record = {"page": page, "cells": cells}
    if page == app.config.root_doc:  # It offers back what was saved on pages that have gone.
        data["pages"] = sorted(app.env.found_docs)
    tree += raw_html(json_script(data, 'id="svm-cells"'))


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", mark_cells)
