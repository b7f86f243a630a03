// The reader's mock exam, as their browser keeps it. Only this module knows the format.
//
// It is `{seed, questions, answers, results}`: the questions as requests.py gave them, a list of
// typed answers for each, and the results once it has been marked. It may come from an imported file.
import { BOOK } from "../dom.js";
import { recall, remember } from "../storage.js";

// One host can serve several books, which then share its storage.
const KEY = `exam:1:${BOOK.pathname}`;

const isText = (value) => typeof value === "string";
const isList = (list, isItem, length = list?.length) => Array.isArray(list) && list.length === length && list.every(isItem);
const isFigure = (figure) => figure === null || (isList(figure?.panels, Boolean) && isList(figure.legend, Boolean));
const isPart = (part) => isText(part?.prompt) && (part.options === null || isList(part.options, isText));
const isMark = (mark) => [mark?.status, mark?.message].every(isText);
const isQuestion = (question) =>
  [question?.kind, question?.title, question?.setting].every(isText) &&
  [question.seed, question.fingerprint].every(Number.isInteger) &&
  isFigure(question.figure) &&
  isList(question.parts, isPart);

export function isExam(exam) {
  const { seed, questions, answers, results } = exam ?? {};
  if (!Number.isInteger(seed) || !isList(questions, isQuestion) || !questions.length) return false;
  const hasEachPart = (list, isItem, row) => isList(list, isItem, questions[row].parts.length);
  const isResult = (result, row) =>
    result === null || (hasEachPart(result.marks, isMark, row) && isText(result.solution) && isFigure(result.figure));
  return (
    isList(answers, (typed, row) => hasEachPart(typed, isText, row), questions.length) &&
    (results === null || isList(results, isResult, questions.length))
  );
}

export function read() {
  try {
    const exam = JSON.parse(recall(KEY));
    return isExam(exam) ? exam : null;
  } catch {
    return null;
  }
}

/** Whether `exam` holds all the work that is in `other`, so that nothing would be lost with it. */
export function includes(exam, other) {
  if (!exam || !other) return !other;
  const paper = ({ questions }) => questions.map(({ kind, seed }) => [kind, seed]).join();
  if (paper(exam) !== paper(other) || (other.results && !exam.results)) return false;
  const typed = exam.answers.flat();
  return other.answers.flat().every((answer, at) => answer === typed[at] || (!answer && !other.results));
}

/** The marks that were won and the marks on offer, in some results. One that is null counts for neither. */
export function score(results) {
  const marks = results.flatMap((result) => result?.marks ?? []);
  return { right: marks.filter(({ status }) => status === "right").length, total: marks.length };
}

/** Store the exam, or forget it if it is null. Returns whether that worked. */
export const write = (exam) => remember(KEY, exam && JSON.stringify(exam));

/** `listener` hears when another tab changes the exam. */
export function watch(listener) {
  addEventListener("storage", ({ key }) => (key === null || key.endsWith(KEY)) && listener());
}
