"""Tells one open copy of marks.csv from another, by what has been typed into each.

Two copies opened from one revision carry the same stamps. So a save that lacks a mark was either
emptied there, or never had it, and only the edits that it shares with earlier saves can hint which.
"""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from svmcourse.marks.record import Kind, Run


class Edit(NamedTuple):
    student: str
    revision: str
    column: str
    text: str


class OpenCopy:
    """The copy that a save came from. `held` is all in the save that differs from its revision."""

    def __init__(self, run: Run, held: set[Edit]):
        self.run, self.held = run, held
        self.saves = {
            name: {Edit(*edit) for edit in edits}
            for name, edits in run.record.latest(Kind.COPY).items()
        }
        self.name = max(
            (name for name, edits in self.saves.items() if edits & held),
            key=lambda name: (len(self.saves[name] & held), -len(self.saves[name] - held)),
            default=None,
        )

    def may_have_emptied(self, lacking: Collection[Edit]) -> list[Edit]:
        """Those of the edits that it lacks which it may once have held."""
        if self.name:
            return sorted(self.saves[self.name].intersection(lacking))
        texts, cells = Counter(edit.text for edit in self.held), {edit[:3] for edit in self.held}
        found: set[Edit] = set()
        for edits in self.saves.values():
            gone = edits.intersection(lacking)
            has_moved = Counter(edit.text for edit in gone) <= texts
            # Otherwise it has marks of its own and no trace of these, as a colleague's copy has.
            if not self.held or has_moved or any(edit[:3] in cells for edit in edits):
                found |= gone
        return sorted(found)

    def remember(self, is_another: bool) -> None:
        name = None if is_another else self.name
        if self.held and self.held != self.saves.get(name or ""):
            number = len(self.run.record.history(Kind.COPY))
            self.run.add(Kind.COPY, name or str(number), sorted(self.held))
