"""What the marking page shows and changes. The record is the only place where anything is kept."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from svmcourse import storage
from svmcourse.assignment import Question
from svmcourse.errors import CourseError
from svmcourse.marking.rubric import Item, items_in, rubrics_of, score
from svmcourse.marks.columns import ADJUSTMENT, Columns, comment_on, show
from svmcourse.marks.folder import MarksFolder
from svmcourse.marks.gradebook import Entry, Gradebook
from svmcourse.marks.record import Event, Kind, Run
from svmcourse.marks.sameness import BLANK
from svmcourse.results import Status

SOURCE = "the marking page"
CHANGES = ("give_all", "toggle", "type_mark", "comment", "toggle_comment", "edit_item")


def said(event: Event | None) -> tuple[str, list[Item]]:
    return event.value if event else "", items_in(event)


@dataclass(eq=False)
class Pile:
    """Identical answers to one question, which are marked together."""

    question: Question
    entries: list[Entry]
    mark: str = ""
    items: Sequence[Item] = ()
    comment: str = ""
    shown_at: float = 0

    def read(self, sources: dict[str, Event]) -> "Pile":
        self.mark, self.items = said(sources.get(self.question.name))
        self.comment, _ = said(sources.get(comment_on(self.question.name)))
        return self


class Desk:
    def __init__(self, folder: MarksFolder):
        self.folder, self.record, self.book = folder, folder.record, Gradebook(folder)
        self._read_at: int | None = None
        self._comments: dict[str, None] = {}  # in order of first use, so each keeps its key
        self.catch_up()

    def catch_up(self) -> None:
        """Read the class again if another command has written to the record."""
        if (version := self.record.outside_version()) == self._read_at:
            return
        earlier, self.book = self.book, Gradebook(self.folder)
        if earlier.assignment == self.book.assignment:
            self.book.answers = earlier.answers  # which has read every notebook
        # That command may have taken our run back, and whatever we added to it would not count.
        self.run = Run(self.record, "mark")
        entries = [e for e in self.book.entries() if e.is_readable and e.status != Status.EXCUSED]
        self.rubrics, self.columns = rubrics_of(self.folder), Columns(self.book.assignment)
        self.piles = {name: self._sort(self.book.questions[name], entries) for name in self.rubrics}
        self._read_at = version

    def _sort(self, question: Question, entries: list[Entry]) -> list[Pile]:
        """Blank answers first, and then in an order that says nothing of whose they are."""
        piles: dict[tuple[bool, str], Pile] = {}
        for entry in entries:
            answer = self.book.answers.of(entry.digest)[question.name]
            attached = sorted(file.attachment for file in entry.files if file.attachment)
            own = Pile(question, []).read(entry.sources)
            # Equal answers that a sheet has marked differently stay apart.
            key = answer != BLANK, repr([answer, attached, own.mark, own.items, own.comment])
            piles.setdefault(key, own).entries.append(entry)
        return [piles[key] for key in sorted(piles)]

    def find(self, name: str, student: str) -> Pile | None:
        """Their pile for this question, with what is entered for it now."""
        found = (p for p in self.piles[name] for e in p.entries if e.student.id == student)
        return next((pile.read(self.book.sources(student)) for pile in found), None)

    def turn_to(self, name: str, student: str, steps: int | None) -> Pile:
        """The pile so many steps from this student's or, with None, the next unmarked one."""
        piles, pile = self.piles[name], self.find(name, student)
        if pile and steps is not None:
            pile = piles[(piles.index(pile) + steps) % len(piles)]
        else:  # the one shown longest ago, so that two tabs do not meet
            unmarked = [other for other in piles if not other.mark]
            pile = min(unmarked, key=lambda other: other.shown_at, default=pile or piles[0])
        pile.shown_at = time.time()
        return pile.read(self.book.sources(pile.entries[0].student.id))

    def version(self, pile: Pile) -> str:
        """Changes with anything that a marker's keystroke relies on."""
        files = [entry.files for entry in pile.entries]
        state = files, pile.mark, pile.items, pile.comment, self.rubrics[pile.question.name]
        return storage.digest(repr(state).encode())

    def comments(self, name: str) -> list[str]:
        used = dict.fromkeys(line for p in self.piles[name] for line in p.comment.splitlines())
        self._comments |= used
        return [line for line in self._comments if line in used and line.strip()]

    def change(self, name: str, student: str, version: str, action: str, *values: str) -> None:
        """One keystroke, as one transaction."""
        try:
            with self.record.transaction():
                self.catch_up()
                if not (pile := self.find(name, student)) or self.version(pile) != version:
                    raise CourseError("This answer, its mark or the rubric was changed elsewhere.")
                getattr(self, action)(pile, *values)
                rubric = list(map(asdict, self.rubrics[name]))
                # Also at the first keystroke, so that a mended release leaves the items alone.
                if rubric != self.record.latest(Kind.RUBRIC).get(name):
                    self.run.add(Kind.RUBRIC, name, rubric, detail={"edit": action == "edit_item"})
        except Exception as error:
            if not isinstance(error, CourseError):  # which comes before any write
                self._read_at = None  # what we hold may have been rolled back
            raise

    def _enter(self, pile: Pile, column: str, text: str, items: list[Item]) -> None:
        for entry in pile.entries:
            student, stored = entry.student.id, list(map(asdict, items))
            # A member of a group needs no mark of their own if they follow one just given.
            if said(self.book.sources(student).get(column)) != (text, items):
                self.run.mark(student, column, text, entry.files, SOURCE, items=stored)
                self.book.read_marks()
        pile.read(self.book.sources(student))

    def _give(self, pile: Pile, items: list[Item]) -> None:
        self._enter(pile, pile.question.name, score(items, pile.question) if items else "", items)

    def give_all(self, pile: Pile) -> None:
        self._give(pile, [item for item in self.rubrics[pile.question.name] if item.points > 0])

    def toggle(self, pile: Pile, chosen: str) -> None:
        rubric, ids = self.rubrics[pile.question.name], {i.id for i in pile.items} ^ {chosen}
        if not pile.items and any(item.id == chosen and item.points < 0 for item in rubric):
            ids |= {item.id for item in rubric if item.points > 0}  # it comes off full marks
        self._give(pile, [item for item in rubric if item.id in ids])

    def type_mark(self, pile: Pile, text: str) -> None:
        name = pile.question.name
        self._enter(pile, name, self.columns.parse(name, text, "Mark"), [])

    def comment(self, pile: Pile, text: str) -> None:
        self._enter(pile, comment_on(pile.question.name), text, [])

    def toggle_comment(self, pile: Pile, line: str) -> None:
        lines = [old.strip() for old in pile.comment.splitlines()]
        others = [other for other in lines if other != line]
        self.comment(pile, "\n".join(others if line in lines else [*others, line]))

    def edit_item(self, pile: Pile, old: str, text: str, points: str) -> None:
        """Add an item, change one or, with no text, delete it. Whoever has it is marked again."""
        question, name = pile.question, pile.question.name
        worth = float(self.columns.parse(ADJUSTMENT, points or "0", "Item"))
        if abs(worth) > question.points:
            raise CourseError(f"This question has only {show(question.points)} points.")
        new = [Item(old or secrets.token_hex(4), " ".join(text.split()), worth)] if text else []

        def edited(items: list[Item]) -> list[Item]:
            return [each for item in items for each in (new if item.id == old else [item])]

        self.rubrics[name] = edited(self.rubrics[name]) + ([] if old else new)
        for student in self.book.students():
            for mark in self.book.entered_for_any_work(student, name):
                if (items := edited(items_in(mark))) != items_in(mark):
                    text, stored = score(items, question), list(map(asdict, items))
                    self.run.mark(student, name, text, mark.work, SOURCE, items=stored)
        self.book.read_marks()
