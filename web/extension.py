"""The Sphinx extension that builds the book and makes its pages live."""

import gc
import sys
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.writers.html5 import HTML5Translator

from web.bundle.node import ROOT

PARTS = [
    "repository",
    "subset",
    "bundle.assets",
    "html.maths",
    "html.anchors",
    "html.folding",
    "html.search",
    "html.cells",
    "html.outputs",
    "html.figures",
    "html.plots",
    "html.downloads",
    "html.assignments",
    "html.problems",
    "html.offline",
    "notebooks.builder",
    "pdf.printing",
    "quiz.directive",
    "revision.glossary",
    "revision.progress",
    "slides.decks",
]


def choose_sources(app: Sphinx, config: Config) -> None:
    """Read the files in the table of contents, and every bibliography."""
    config.include_patterns = [f"{name}.*" for name in config.external_site_map]
    root = Path(app.srcdir)
    found = sorted(root.glob("chapters/references/*.bib"))
    config.bibtex_bibfiles = [path.relative_to(root).as_posix() for path in found]


def list_sections(app: Sphinx, tree: nodes.document) -> None:
    """Let the table of contents show the sections of the open chapter."""
    for toctree in tree.findall(addnodes.toctree):
        toctree["titlesonly"] = False


def visit_citation(writer: HTML5Translator, node: nodes.citation) -> None:
    """Docutils gives each source a role that ARIA no longer allows in a list."""
    HTML5Translator.visit_citation(writer, node)
    writer.body[-1] = writer.body[-1].replace("doc-biblioentry", "listitem")


def setup(app: Sphinx) -> None:
    # By default Python would spend much of the build searching the pages' trees for garbage.
    gc.set_threshold(200_000)
    # The figures must come from the svmlib that the pages ship, whichever one is installed.
    sys.path.insert(0, str(ROOT))
    app.add_html_theme("svm_book", str(ROOT / "web" / "theme"))
    app.connect("config-inited", choose_sources, priority=950)
    app.connect("doctree-read", list_sections, priority=400)
    app.add_node(nodes.citation, True, html=(visit_citation, HTML5Translator.depart_citation))
    for part in PARTS:
        app.setup_extension(f"web.{part}")
