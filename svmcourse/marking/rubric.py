"""A written question's rubric: items that each give or take points."""

import re
from dataclasses import dataclass

from svmcourse.assignment import Question
from svmcourse.marks.columns import show
from svmcourse.marks.folder import MarksFolder
from svmcourse.marks.record import Event, Kind

HEADING = "**Rubric.**"
PART = re.compile(r"(?:^|(?<=\. ))(\([a-z]\)) ")
# "2 for ...", "1, with ..." or "1.", where a clause begins.
POINTS = re.compile(r"(?:^|(?<=[.;,] )(?:and )?)(\d+(?:\.\d+)?)(?: for |,(?: for)? |\.?$)")
EACH_PART = re.compile(r"(\d+(?:\.\d+)?) for each part\b")


@dataclass(frozen=True)
class Item:
    id: str
    text: str  # Markdown
    points: float


def first_items(question: Question) -> list[Item]:
    """Read from the master's rubric paragraph. They always add up to the question's points."""
    opening, *parts = PART.split(" ".join(question.model_answer.partition(HEADING)[2].split()))
    clauses = dict(zip(parts[::2], parts[1::2], strict=True))
    if each := EACH_PART.match(opening):
        labels = sorted({*clauses, *re.findall(r"(?<!\w)\([a-z]\)", question.prompt)})
        found = [(label, clauses.get(label, ""), float(each[1])) for label in labels]
    else:
        found = []
        for label, clause in {"": opening, **clauses}.items():
            pieces = POINTS.split(clause.strip())[1:]
            pairs = zip(pieces[::2], pieces[1::2], strict=True)
            found += [(label, text, float(points)) for points, text in pairs]
    rest = round(question.points - sum(points for _, _, points in found), 4)
    if rest < 0 or not found:
        found = [("", "A complete answer", question.points)]
    elif rest:
        found.append(("", "The rest of the answer", rest))
    return [
        Item(str(number), f"{label} {text}".strip(" ,;.") if text else f"part {label}", points)
        for number, (label, text, points) in enumerate(found, 1)
    ]


def rubrics_of(folder: MarksFolder) -> dict[str, list[Item]]:
    rubrics = {q.name: first_items(q) for q in folder.assignment.questions if q.manual}
    for name, stored in folder.record.latest(Kind.RUBRIC).items():
        if name in rubrics:
            rubrics[name] = [Item(**parts) for parts in stored]
    return rubrics


def items_in(mark: Event | None) -> list[Item]:
    """A mark keeps its own copy of its items, so that the two always agree."""
    return [Item(**parts) for parts in mark.detail.get("items", [])] if mark else []


def score(items: list[Item], question: Question) -> str:
    return show(min(max(sum(item.points for item in items), 0), question.points))
