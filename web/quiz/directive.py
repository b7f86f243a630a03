"""The quick-check directive: a question, its options and a folded answer."""

import html
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import OptionSpec

from web.html.figures import cached
from web.html.markup import json_script, raw_html
from web.html.pictures import printed_picture, themed_pictures
from web.quiz.figure import figure_of
from web.quiz.source import QuickCheck, parse


class quick_figure(nodes.General, nodes.Element):
    """Stands for a check's figure until the builder is known."""


class QuickCheckDirective(SphinxDirective):
    required_arguments = 1
    has_content = True
    option_spec: ClassVar[OptionSpec] = {"figure": directives.unchanged_required}

    def run(self) -> list[nodes.Node]:
        try:
            check = parse(self.arguments[0], "\n".join(self.content), self.options.get("figure"))
        except ValueError as error:
            raise self.error(str(error)) from error
        title = f"Quick check {self.env.new_serialno('quick-check') + 1}"
        box = nodes.admonition("", nodes.title("", title), classes=["quick-check"], check=check)
        box["names"].append(check.id)
        self.state.document.note_explicit_target(box)
        box += nodes.container("", *self.parse_text_to_nodes(check.prompt), classes=["question"])
        if check.figure:
            box += quick_figure()
        box += [self.list_of_options(check), self.answer(check)]
        return [box]

    def list_of_options(self, check: QuickCheck) -> nodes.enumerated_list:
        items = nodes.enumerated_list(enumtype="upperalpha", suffix=".", classes=["options"])
        for option in check.options:
            items += nodes.list_item("", *self.parse_text_to_nodes(option.text))
        return items

    def answer(self, check: QuickCheck) -> nodes.admonition:
        fold = nodes.admonition("", nodes.title("", "Answer"), classes=["dropdown", "answer"])
        for option, text in zip(check.options, check.explanations(), strict=True):
            classes = ["explanation", "right" if option.right else "wrong"]
            fold += nodes.container("", *self.parse_text_to_nodes(text), classes=classes)
        return fold


def boxes_in(tree: nodes.Element) -> list[nodes.admonition]:
    return [box for box in tree.findall(nodes.admonition) if "check" in box]


def draw(app: Sphinx, check: QuickCheck, page: str) -> nodes.Node:
    figure = figure_of(check)
    file_format = "svg" if app.builder.format == "html" else "pdf"
    name = f"{check.figure.replace('.', '-')}.{file_format}"
    still = cached(app, name, lambda: figure.still(file_format)).read_bytes()
    if file_format == "pdf":
        image = printed_picture(app, name, still)
        image["width"], image["align"] = "60%", "center"
        return image
    pictures = themed_pictures(app, page, figure.opening.sentence, still, stands_in=True)
    return raw_html(
        f'<div class="quick-figure" data-kind="{html.escape(figure.kind)}">'
        f"{pictures}{json_script(figure.to_json())}</div>"
    )


def move_answers_to_the_end(tree: nodes.document) -> None:
    """Paper has no folds, so the answers go to the end of their chapter."""
    sections: dict[nodes.Element, nodes.section] = {}
    for box in boxes_in(tree):
        chapter = box.parent
        while isinstance(chapter.parent, nodes.section):
            chapter = chapter.parent
        if chapter not in sections:
            sections[chapter] = nodes.section("", nodes.title("", "Answers to the quick checks"))
            chapter.append(sections[chapter])
        answer = box.pop()
        answer[0] = nodes.title("", box[0].astext())
        answer["ids"] = [f"answer-{box['check'].id}"]
        box["answered_in"] = ("Answer", answer["ids"][0])
        # A heading runs into a paragraph, but not into a container.
        answer[1:] = [part for explanation in answer[1:] for part in explanation.children]
        sections[chapter] += [nodes.raw("", r"\medskip", format="latex"), answer]


def finish_checks(app: Sphinx, tree: nodes.document, page: str) -> None:
    for node in list(tree.findall(quick_figure)):
        node.replace_self(draw(app, node.parent["check"], page))
    if app.builder.format == "latex":
        move_answers_to_the_end(tree)


def setup(app: Sphinx) -> None:
    app.add_directive("quick-check", QuickCheckDirective)
    app.connect("doctree-resolved", finish_checks, priority=250)
