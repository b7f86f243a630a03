"""Points out work that matches the model solution or another student's. It changes no mark."""

import ast
import re
from collections.abc import Iterable, Iterator
from itertools import combinations

from svmcourse.errors import some
from svmcourse.inputs.answers import written_answers
from svmcourse.inputs.notebooks import code_in
from svmcourse.marks.gradebook import Entry, Gradebook

CODE = "the code"
SHINGLE = 6  # words or symbols in a row
# Two short answers may agree by chance, so a part counts only with this many shingles of its own.
FEWEST_SHINGLES = 15
ALIKE = 0.9

Shingles = frozenset[tuple[str, ...]]


def plain_code(source: str) -> str:
    """Without its comments, its layout and the names of its variables, which copiers change."""
    try:
        tree = ast.parse(source)
        nodes = list(ast.walk(tree))
        own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
        text = ast.unparse(tree)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return source
    return re.sub(r"(?<![.\w])\w+", lambda word: "_" if word[0] in own else word[0], text)


def shingles(texts: Iterable[str]) -> Shingles:
    tokens = [re.findall(r"\w+|[^\w\s]", text.casefold()) for text in texts]
    return frozenset(
        tuple(words[start : start + SHINGLE])
        for words in tokens
        for start in range(len(words) - SHINGLE + 1)
    )


def are_alike(first: Shingles, second: Shingles) -> bool:
    fewer, more = sorted([len(first), len(second)])
    return fewer >= ALIKE * more and len(first & second) >= ALIKE * more


def is_from(own: Shingles, model: Shingles, part: str) -> bool:
    """A copier leaves out a model answer's rubric, and may skip or add some cells of code."""
    shared = len(own & model)
    if part != CODE:
        return shared >= ALIKE * len(own)
    # Honest answers to the first few questions can be just what the model has.
    return shared >= max(ALIKE * min(len(own), len(model)), len(model) / 2, FEWEST_SHINGLES)


def clusters(found: dict[str, Shingles]) -> list[list[str]]:
    by_content: dict[Shingles, set[str]] = {}
    for student, own in found.items():
        by_content.setdefault(own, set()).add(student)
    for first, second in combinations(list(by_content), 2):
        if by_content[first] is not by_content[second] and are_alike(first, second):
            absorbed = by_content[second]
            by_content[first] |= absorbed
            by_content |= {k: by_content[first] for k, v in by_content.items() if v is absorbed}
    return sorted({tuple(sorted(s)): sorted(s) for s in by_content.values() if len(s) > 1}.values())


def parts_of(book: Gradebook, entry: Entry) -> dict[str, Shingles]:
    try:
        cells = book.folder.cells(entry.digest)
    except ValueError:
        return {}
    written = written_answers(book.assignment, cells)
    parts = {name: shingles(cell.source for cell in answer) for name, answer in written.items()}
    return {CODE: shingles(map(plain_code, code_in(cells).values())), **parts}


def copies(book: Gradebook, entries: list[Entry]) -> Iterator[str]:
    assignment = book.assignment
    handed_out = [cell.source for cell in assignment.given]
    given = shingles(handed_out) | shingles(map(plain_code, handed_out))
    models = {q.name: shingles([q.model_answer]) - given for q in assignment.questions if q.manual}
    models = {CODE: shingles(map(plain_code, assignment.solution)) - given, **models}
    work = {entry.student.id: parts_of(book, entry) for entry in entries if entry.digest}
    matches: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for part, model in models.items():
        found = {student: parts[part] - given for student, parts in work.items() if parts}
        found = {student: own for student, own in found.items() if len(own) >= FEWEST_SHINGLES}
        copiers = tuple(student for student, own in found.items() if is_from(own, model, part))
        if copiers:
            matches.setdefault(("the model solution", copiers), []).append(part)
        for cluster in clusters({s: own for s, own in found.items() if s not in copiers}):
            if not set(cluster) <= set(book.handins.group_of(cluster[0])):
                matches.setdefault(("each other", tuple(cluster)), []).append(part)
    if matches:
        yield "Worth a look, though no mark was changed:"
    for (what, students), parts in matches.items():
        yield f"  Matching {what} in {some(parts)}: {', '.join(students)}."
