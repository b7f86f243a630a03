"""Arrange the book for LaTeX: parts, statements, and the same numbers as on the web.

The look of the pages is in svmbook.sty, which defines the commands written here.
"""

import re
from collections.abc import Iterator
from typing import cast

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders.latex import LaTeXBuilder
from sphinx.builders.latex.nodes import thebibliography
from sphinx.config import Config
from sphinx.locale import admonitionlabels
from sphinx.util.images import get_image_size
from sphinx.util.texescape import escape

from web.bundle.node import ROOT
from web.html.anchors import kind_of
from web.html.folding import take_proof_prefix, unbracket_title
from web.pdf.pointers import add_page_numbers, freeze_numbers, page_of, tex
from web.pdf.print_tables import fit_tables
from web.repository import site_address

LINES_KEPT_TOGETHER = 20
LAST_LATIN_LETTER = "\u017f"
ABOUT_PRINT = (
    "This is the printed form of a web book. Where the text asks you to move something or to "
    "press a button, it means the web page. Here each live figure is shown as it opens. Proofs "
    "that are folded on the web are marked optional, and each chapter ends with its solutions "
    "and answers. "
)
ELEMENTS = {
    "papersize": "a4paper",
    "pointsize": "11pt",
    "extraclassoptions": "openany",
    "babel": r"\usepackage{babel}",
    "pxunit": "0.52bp",  # The widest plots, of two panels, then just fill the line.
    "fontpkg": "",
    "fncychap": "",
    "preamble": r"\usepackage{svmbook}",
    "maketitle": r"\svmtitlepage",
    "tableofcontents": r"\svmcontents",
    "figure_align": "!htbp",
    "makeindex": "",
    "printindex": "",
}


def configure(app: Sphinx, config: Config) -> None:
    config.latex_elements = ELEMENTS
    config.latex_additional_files = [str(ROOT / "web" / "pdf" / "svmbook.sty")]
    config.today_fmt = "%-d %B %Y"
    config.latex_domain_indices = False
    config.latex_use_xindy = False
    config.latex_show_urls = "footnote"
    config.latex_table_style = ["booktabs"]


def web_number(app: Sphinx, node: nodes.Element, counter: str) -> str:
    numbers = app.env.toc_fignumbers.get(page_of(node), {}).get(counter, {})
    return ".".join(map(str, numbers.get(node["ids"][0], ()))) if node["ids"] else ""


def drop_hidden_code(tree: nodes.document) -> None:
    for part in list(tree.findall(nodes.container)):
        is_hidden = "cell_input" in part["classes"] and "tag_hide-input" in part.parent["classes"]
        # All that a starter cell prints is that the exercise has not been attempted.
        is_idle = "cell_output" in part["classes"] and "tag_exercise" in part.parent["classes"]
        if is_hidden or is_idle or "tag_hide-cell" in part["classes"]:
            part.parent.remove(part)


def drop_web_markup(tree: nodes.document) -> None:
    """HTML prints nothing, but would count in a column's width, and leave an empty line."""
    for markup in list(tree.findall(nodes.raw)):
        if markup["format"] == "html":
            markup.parent.remove(markup)
    for paragraph in list(tree.findall(nodes.paragraph)):
        if not paragraph.children and not paragraph["ids"]:
            paragraph.parent.remove(paragraph)


def keep_cells_whole(tree: nodes.document) -> None:
    """Start a new page rather than part a short cell from its output."""
    for cell in list(tree.findall(nodes.container)):
        if "cell" in cell["classes"]:
            blocks = cell.findall(nodes.literal_block)
            lines = sum(len(block.astext().splitlines()) + 2 for block in blocks)
            if 0 < lines <= LINES_KEPT_TOGETHER:
                cell.insert(0, tex(rf"\svmroom{{{lines}}}"))


def size_bitmaps(app: Sphinx, tree: nodes.document) -> None:
    """Print bitmaps at the scale of the other plots, so that their lettering matches."""
    for image in tree.findall(nodes.image):
        is_bitmap = image["uri"].endswith(".png") and "width" not in image
        if is_bitmap and (size := get_image_size(str(app.srcdir / image["uri"]))):
            image["width"] = f"{size[0]}px"


def copy_numbers(app: Sphinx, tree: nodes.document) -> None:
    """LaTeX would count for itself, and differently in the chapters that have no number."""
    for kind, counter, command in [
        (nodes.figure, "figure", r"\thefigure"),
        (nodes.math_block, "displaymath", r"\theequation"),
    ]:
        for node in list(tree.findall(kind)):
            if number := web_number(app, node, counter):
                setting = nodes.inline("", "", tex(rf"\gdef{command}{{{number}}}"))
                node.parent.insert(node.parent.index(node), setting)


def move_solutions(tree: nodes.document) -> None:
    """Give a chapter's solutions a section of their own, so that none is seen by accident."""
    boxes = [box for box in tree.findall(nodes.Element) if kind_of(box)]
    exercises = {box["label"]: box for box in boxes if kind_of(box) == "exercise"}
    sections: dict[nodes.Element, nodes.section] = {}
    for solution in [box for box in boxes if kind_of(box) == "solution"]:
        home = solution.parent
        if home not in sections:
            sections[home] = nodes.section("", nodes.title("", "Solutions to the exercises"))
            home.parent.insert(home.parent.index(home) + 1, sections[home])
        home.remove(solution)
        sections[home] += solution
        exercises[solution["target_label"]]["answered_in"] = ("Solution", solution["ids"][0])


def mark_end(proof: nodes.Element) -> None:
    """Put the square on the proof's last line, whether that is a sentence or a formula."""
    last = list(proof.findall(lambda node: isinstance(node, nodes.paragraph | nodes.math_block)))[
        -1
    ]
    if isinstance(last, nodes.paragraph):
        last += tex(r"\svmqed")
    elif last.get("label"):
        proof += tex(r"\svmqed")
    else:
        formula = rf"\begin{{split}}{last.astext().strip()}\end{{split}}\tag*{{\svmsquare}}"
        last[:] = [nodes.Text(rf"\begin{{equation*}}{formula}\end{{equation*}}")]
        last["nowrap"] = True


def unfold(app: Sphinx, box: nodes.Element) -> None:
    """Replace one of Sphinx's frames, which cannot break across pages when nested."""
    style = f"svm{kind_of(box)}"
    if style in ("svmexercise", "svmsolution"):
        unbracket_title(box)
    heading = box.pop(0).children if isinstance(box[0], nodes.title) else []
    labels = [f"{page_of(box)}:{name}" for name in box["ids"]]
    if style == "svmstatement":
        number = web_number(app, box, box["countertype"])
        heading.insert(0, nodes.Text(f"{box['realtype'].title()} {number}".strip()))
        if box["realtype"] == "algorithm":
            style = "svmalgorithm"
    elif style == "svmexercise":
        labels.append(f"exercise:{box['label']}")
    elif style == "svmsolution":
        heading = [nodes.Text("".join(part.astext() for part in heading))]
    elif "quick-check" in box["classes"]:
        style = "svmcheck"
    elif box.tagname in admonitionlabels:
        heading = [nodes.Text(str(admonitionlabels[box.tagname]))]
    elif style == "svmproof":
        take_proof_prefix(box)
        mark_end(box)
        heading, labels = [nodes.Text("Proof" + " (optional)" * ("dropdown" in box["classes"]))], []
    if "answered_in" in box:
        noun, anchor = box["answered_in"]
        heading.append(tex(rf"\svmpointer{{{noun}}}{{{page_of(box)}:{anchor}}}"))
    # Sphinx would start a subtitle with a command that is only valid in a sidebar.
    words = [
        word
        for part in heading
        for word in (part.children if isinstance(part, nodes.subtitle) else [part])
    ]
    anchors = "".join(rf"\label{{{label}}}" for label in labels)
    opening = nodes.inline("", "", tex(f"\n\\begin{{{style}}}{{"), *words, tex(f"}}{{{anchors}}}"))
    closing = nodes.inline("", "", tex(f"\\end{{{style}}}\n"))
    content = [part.children if isinstance(part, nodes.section) else [part] for part in box]
    box.parent.replace(box, [opening, *(node for part in content for node in part), closing])


def float_stills(site: str, tree: nodes.document) -> None:
    """Keep each explorer with its caption. It has no number, since it has none on the web."""
    for image in list(tree.findall(nodes.image)):
        if image["uri"].startswith("explorer-"):
            still = image.parent
            lead = "Live on the web."
            if site:  # Sphinx's own link would put its address in a footnote, which a float loses.
                lead = rf"\href{{{site}{page_of(still)}.html}}{{{lead}}}"
            caption = nodes.paragraph("", "", nodes.strong("", "", tex(f"{lead} ")))
            caption += nodes.Text(still[1].astext())
            image["width"] = "90%"
            still.parent.replace(still, nodes.figure("", image, nodes.legend("", caption)))


def return_bibliography(tree: nodes.document) -> None:
    """Sphinx moves the sources to the very end, which leaves their chapter empty."""
    for sources in list(tree.findall(thebibliography)):
        for address in list(sources.findall(nodes.footnote)):
            address.parent.remove(address)  # It would only repeat the DOI.
        for page in tree.findall(addnodes.start_of_file):
            if page["docname"] == sources[0]["docname"]:
                sources.parent.remove(sources)
                page.append(sources)


def parts(app: Sphinx, tree: nodes.document) -> Iterator[nodes.Node]:
    """Take the chapters out of the front page, where Sphinx put them, and head each part."""
    pages = {page["docname"]: page for page in tree.findall(addnodes.start_of_file)}
    for part in app.config.external_site_map.root.subtrees:
        label, _, title = escape(part.caption, "xelatex").rpartition(": ")
        yield tex(rf"\svmpart{{{label}}}{{{title}}}\svmnumbered{{{int(bool(part.numbered))}}}")
        for name in part.files():
            if page := pages.get(re.sub(r"\.\w+$", "", name)):
                page.parent.remove(page)
                yield page


def arrange(app: Sphinx, tree: nodes.document) -> None:
    """Make the front page a preface, with the parts after it."""
    chapters = list(parts(app, tree))
    front = tree.next_node(nodes.section)
    if site := site_address(app.config):
        where = [nodes.Text("The web book is at "), nodes.reference("", site, refuri=site)]
    else:
        where = [nodes.Text("To open the web book, run "), nodes.literal("", "make serve")]
        where.append(nodes.Text(" in the folder of its source"))
    note = nodes.paragraph("", "", nodes.emphasis("", ABOUT_PRINT, *where, nodes.Text(".")))
    preface = nodes.section("", nodes.title("", "Preface"), note, *front.children[1:])
    front[1:] = [preface, *chapters]


def declare_symbols(app: Sphinx, tree: nodes.document) -> None:
    """Let each symbol that the book uses come from a second font where the first lacks it."""
    symbols = sorted(symbol for symbol in set(tree.astext()) if symbol > LAST_LATIN_LETTER)
    builder = cast(LaTeXBuilder, app.builder)
    builder.context["preamble"] += "".join(rf"\svmsymbol{{{ord(symbol)}}}" for symbol in symbols)


def prepare(app: Sphinx, tree: nodes.document, page: str) -> None:
    if app.builder.format != "latex":
        return
    for node in tree.findall(nodes.Element):
        for child in node.children:
            child.parent = node  # Sphinx joins the pages without telling them so.
    drop_hidden_code(tree)
    drop_web_markup(tree)
    keep_cells_whole(tree)
    size_bitmaps(app, tree)
    copy_numbers(app, tree)
    freeze_numbers(tree)
    add_page_numbers(tree)
    move_solutions(tree)
    for box in list(tree.findall(nodes.Element)):
        if kind_of(box):
            unfold(app, box)
    float_stills(site_address(app.config), tree)
    fit_tables(tree)
    return_bibliography(tree)
    arrange(app, tree)
    declare_symbols(app, tree)


def setup(app: Sphinx) -> None:
    app.connect("config-inited", configure)
    app.connect("doctree-resolved", prepare, priority=900)
