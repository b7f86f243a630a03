"""What a reader's notebook calls each thing that it refers to, and where the link leads."""

import posixpath
from dataclasses import dataclass
from typing import Any

from docutils.nodes import make_id
from pybtex.richtext import Text
from sphinx.environment import BuildEnvironment

from web.html.labels import dotted, numbered_things
from web.repository import site_address


def notebook_name(page: str) -> str:
    """Not NAME.ipynb, which is the assignment's: `grader.check` finds that by its name."""
    return f"{posixpath.basename(page)}_chapter.ipynb"


@dataclass(frozen=True)
class Place:
    page: str
    anchor: str
    name: str  # such as "Lemma 2.3", or a section's title


@dataclass(frozen=True)
class Source:
    authors: str
    year: str
    entry: str


@dataclass(frozen=True)
class References:
    places: dict[str, Place]  # by label, as `make_id` writes it
    sources: dict[str, Source]  # by citation key
    chapter_numbers: dict[str, str]  # by page
    notebooks: list[str]  # the pages that have one
    site: str  # the book's address, if it is known

    def address(self, origin: str, page: str, anchor: str = "") -> str | None:
        """A notebook may be alone, as on Colab, so links lead to the site if there is one."""
        fragment = anchor and f"#{anchor}"
        if page == origin and anchor:
            return fragment
        if self.site:
            return f"{self.site}{page}.html{fragment}"
        return notebook_name(page) + fragment if page in self.notebooks else None


def source_of(citation: Any) -> Source:
    people = citation.entry.persons.get("author", [])
    surnames = [
        str(Text.from_latex(" ".join(person.prelast_names + person.last_names)))
        for person in people
    ]
    authors = f"{surnames[0]} et al." if len(surnames) > 2 else " and ".join(surnames)
    year = citation.entry.fields.get("year", "n.d.")
    return Source(authors, year, citation.formatted_entry.text.render_as("text"))


def references_of(env: BuildEnvironment) -> References:
    domains: Any = env.domains
    places = {make_id(label): Place(*place) for label, place in domains["std"].labels.items()}
    for anchor, thing in numbered_things(env).items():
        name = f"({thing.number})" if thing.kind == "Equation" else thing.name
        places[make_id(anchor.removeprefix("equation-"))] = Place(thing.page, anchor, name)
    return References(
        places,
        {citation.key: source_of(citation) for citation in domains["cite"].citations},
        {page: dotted(numbers[""]) for page, numbers in env.toc_secnumbers.items()},
        sorted(page for page in env.found_docs if str(env.doc2path(page)).endswith(".ipynb")),
        site_address(env.config),
    )
