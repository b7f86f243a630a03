"""What the judge found in one submission."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any


class Status(StrEnum):
    COMPLETE = "complete"
    EXCUSED = "excused"
    AUTOGRADED = "autograded"
    NOT_ON_ROSTER = "not on roster"
    WAITING = "waiting"
    MISSING = "missing"
    DUPLICATE = "duplicate"
    CORRUPT = "corrupt"
    WRONG_NOTEBOOK = "wrong notebook"
    CRASHED = "crashed"
    TOO_SLOW = "too slow"


FINISHED = (Status.COMPLETE, Status.EXCUSED)


@dataclass(frozen=True)
class QuestionResult:
    points: float
    messages: list[str]  # from the public tests alone
    timed_out: bool
    advice: list[str] = field(default_factory=list)  # the fixed sentence of each failed hidden test


@dataclass(frozen=True)
class Result:
    status: Status
    questions: dict[str, QuestionResult] = field(default_factory=dict)
    cell_errors: list[str] = field(default_factory=list)
    note: str = ""
    remarks: list[str] = field(default_factory=list)  # for the instructor alone

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Result":
        questions = {name: QuestionResult(**parts) for name, parts in data["questions"].items()}
        remarks = data.get("remarks", [])
        return cls(Status(data["status"]), questions, data["cell_errors"], data["note"], remarks)
