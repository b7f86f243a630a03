"""What a run tells the instructor: what to look into, and which marks changed."""

from collections import Counter
from collections.abc import Iterator

from svmcourse.errors import some
from svmcourse.inputs.submissions import labels, notebooks
from svmcourse.marks.columns import ADJUSTMENT, TOTAL, show
from svmcourse.marks.gradebook import Entry, Gradebook
from svmcourse.marks.views import Table, View
from svmcourse.results import FINISHED, Status


def about_files(book: Gradebook, entry: Entry) -> Iterator[str]:
    student, handins = entry.student.id, book.handins
    if entry.note and entry.status not in (*FINISHED, Status.WAITING):
        yield entry.note
    if entry.status is Status.NOT_ON_ROSTER:
        yield f"To say whose it is, put {student} in a column `file` of their row of the roster."
    if entry.status is Status.MISSING and any(map(book.files, handins.group_of(student))):
        yield (
            "Others in the group handed in different notebooks. If one counts for all, "
            f"grade it under the name {entry.student.group}.ipynb."
        )
    if entry.status in FINISHED:
        return
    if (
        entry.files
        and (name := handins.senders.of(entry.files[0]).other_name)
        and entry.student.name
    ):
        yield f"Canvas calls the sender {name}. If it is a group, add `group` to the roster."
    if student in handins.lent_by:
        yield f"Credited with the notebook of {handins.lent_by[student]}, of the same group."
    if notebooks(entry.files):
        for file in entry.files:
            if not file.digest and not file.attachment:
                yield f"Also handed in: {file.label}. {file.problem}"


def about_marks(book: Gradebook, entry: Entry) -> Iterator[str]:
    marks, sources = entry.marks, entry.sources
    for column, mark in entry.outdated.items():
        if column != TOTAL and column not in marks and entry.status not in FINISHED:
            yield f"The answer to {column} has changed since it got {show(mark)}. Mark it again."
        elif entry.status not in FINISHED:
            yield f"The {show(mark)} typed for {column} was for earlier work, and no longer counts."
    is_typed = TOTAL in sources or (ADJUSTMENT in sources and "total" in sources[ADJUSTMENT].detail)
    if is_typed and marks and entry.total is not None:
        yield (
            f"The total of {show(entry.total)} comes from one typed by hand. "
            f"The marks add up to {show(sum(marks.values()))}."
        )
    for name, question in book.questions.items():
        if marks.get(name, 0) > question.points + 1e-4:
            yield f"{show(marks[name])} for {name} is more than is now on offer."
    for partner in book.partners(entry.student.id):
        if partner < entry.student.id and book.entry(partner).marks != marks:
            yield f"The marks differ from those of {partner}, for the same notebook."
            break


def about_grading(entry: Entry) -> Iterator[str]:
    yield from entry.result.remarks
    if slow := [name for name, found in entry.result.questions.items() if found.timed_out]:
        yield f"Time ran out in {', '.join(slow)}."
    # These may be this machine's fault and not the student's.
    causes = ("ModuleNotFoundError", "MemoryError", "It was stopped")
    yield from [text for text in entry.result.cell_errors if any(c in text for c in causes)][:3]


def remarks(book: Gradebook, entries: list[Entry]) -> Iterator[str]:
    for entry in entries:
        for remark in (*about_files(book, entry), *about_marks(book, entry), *about_grading(entry)):
            yield f"{entry.student.id} ({entry.status}): {remark}"
    unfinished = [entry for entry in entries if entry.digest and entry.status not in FINISHED]
    if attached := sorted({f.label for entry in unfinished for f in entry.files if f.attachment}):
        yield f"Handed in beside a notebook, and linked from the written pages: {some(attached)}."
    if late := [entry.student.id for entry in entries if entry.late]:
        yield f"Late, by Canvas's flag: {some(late)}. A penalty goes in the column `adjustment`."
    behind = [
        e.student.id for e in entries if e.digest in book.results and not book.is_graded(e.digest)
    ]
    if behind:
        yield (
            f"Still marked by another release, or by a run taken back: {some(behind)}. "
            "Run `grade` without --student to mark them afresh."
        )


def summary(book: Gradebook, entries: list[Entry]) -> Iterator[str]:
    folder, counts = book.folder, Counter(entry.status for entry in entries)
    tally = ", ".join(f"{counts[status]} {status}" for status in Status if counts[status])
    yield f"{folder.sheet}: {tally or 'no students'}."
    if counts[Status.AUTOGRADED]:
        yield (
            "Autograded totals lack the written marks. Type them into marks.csv and run `update`, "
            f"or give them in a browser: svm-course mark {folder.root}"
        )


def changes(book: Gradebook, before: View | None, after: View) -> list[str]:
    """A line for each student whose row differs."""
    if before is None:
        return [f"Students with first marks: {sum(TOTAL in row for row in after.cells.values())}."]
    old: Table = {}
    for student, cells in before.cells.items():
        heirs = [student] if student in after.cells else book.heirs(student, before.work[student])
        old |= {
            heir: cells for heir in heirs if heir == student or TOTAL in cells or heir not in old
        }
    lines = []
    for student in dict.fromkeys([*after.cells, *old]):
        was, now = old.get(student, {}), after.cells.get(student, {})
        parts = [
            f"{column} {was.get(column) or 'none'} -> {now.get(column) or 'none'}"
            for column in [*book.questions, ADJUSTMENT, TOTAL, "status"]
            if was.get(column, "") != now.get(column, "")
        ]
        columns = [column for column in {**was, **now} if column.endswith("comment")]
        parts += [f"{c} changed" for c in columns if was.get(c, "") != now.get(c, "")]
        earlier, files = notebooks(before.work.get(student, [])), notebooks(book.files(student))
        if earlier and files and {f.digest for f in earlier} != {f.digest for f in files}:
            parts.insert(0, f"another notebook ({labels(files)})")
        if parts:
            lines.append(f"  {student}: {', '.join(parts)}")
    return ["Marks that changed:", *lines] if lines else ["No marks changed."]
