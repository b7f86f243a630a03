"""Paper has no links to follow, so a reference gives a number, and a page where that is no help."""

import re

from docutils import nodes
from sphinx import addnodes

# Such as "Theorem 4.3", which says what chapter it is in. The primer's "Theorem 7" does not.
CHAPTER_NUMBER = re.compile(r"\d\.\d")


def tex(source: str) -> nodes.raw:
    return nodes.raw("", source, format="latex")


def page_of(node: nodes.Element) -> str:
    while not isinstance(node, addnodes.start_of_file | nodes.document):
        node = node.parent
    return node["docname"]


def freeze_numbers(tree: nodes.document) -> None:
    """Keep the site's numbers. LaTeX would give an exercise the number of its section."""
    for link in list(tree.findall(addnodes.number_reference)):
        link.replace_self(nodes.reference("", "", *link.children, **link.attributes))


def target_of(link: nodes.reference) -> tuple[str, str] | None:
    """The page and the anchor that a link within the book leads to."""
    address = link.get("refuri") or f"#{link.get('refid', '')}"
    page, _, anchor = address.removeprefix("%").partition("#")
    is_internal = address.startswith(("%", "#")) and (page or anchor)
    return (page or page_of(link), anchor) if is_internal else None


def is_easy_to_find(link: nodes.reference, page: str) -> bool:
    words = link.astext()
    is_source = "bibtex-citation" in link.parent["classes"]
    is_near = page == page_of(link) and (re.search(r"\d", words) or "reftitle" in link)
    return bool(is_source or is_near or CHAPTER_NUMBER.search(words))


def add_page_numbers(tree: nodes.document) -> None:
    for link in list(tree.findall(nodes.reference)):
        if not (target := target_of(link)) or is_easy_to_find(link, target[0]):
            continue
        page, anchor = target
        number = rf"\svmpage{{{page}:{anchor or ':doc'}}}"
        after = link.next_node(descend=False, siblings=True)
        is_in_brackets = isinstance(after, nodes.Text) and after.startswith(")")
        pointer = f", {number}" if is_in_brackets else f" ({number})"
        link.parent.insert(link.parent.index(link) + 1, tex(pointer))
