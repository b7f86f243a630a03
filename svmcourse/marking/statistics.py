"""How the class did on each question, and which hidden tests look faulty."""

from collections import Counter
from dataclasses import dataclass

from svmcourse.assignment import Assignment, Question
from svmcourse.marks.gradebook import Entry

FEWEST_TO_SUSPECT = 3


@dataclass(frozen=True)
class Statistics:
    question: Question
    marks: list[float]
    verdict: str  # empty if no hidden test cost anybody points
    is_suspect: bool
    hidden_failures: Counter[str]  # by the test's sentence, among those who passed the public ones


def statistics(assignment: Assignment, entries: list[Entry]) -> list[Statistics]:
    found = []
    for question in assignment.questions:
        marks = [entry.marks[question.name] for entry in entries if question.name in entry.marks]
        results = filter(None, (entry.result.questions.get(question.name) for entry in entries))
        passed = [result for result in results if not result.messages]
        failed = [result for result in passed if result.points < question.points - 1e-4]
        counts = f"{len(failed)} of the {len(passed)}"
        verdict = f"{counts} who passed the public tests failed a hidden one." if failed else ""
        if is_suspect := len(failed) >= FEWEST_TO_SUSPECT and 2 * len(failed) > len(passed):
            verdict += " Check that the tests are right before you mark."
        sentences = Counter(sentence for result in failed for sentence in set(result.advice))
        found.append(Statistics(question, marks, verdict, is_suspect, sentences))
    return found
