// What the progress page says of the reader's work.
import { counted } from "../counted.js";
import { BOOK, element } from "../dom.js";
import * as savedExam from "../problems/saved-exam.js";
import * as code from "../saved-code.js";
import * as attempts from "./attempts.js";

const EXAM_PAGE = "chapters/mock_exam";
const STATES = { right: "right", wrong: "to revisit", untried: "not tried" };

const link = (address, ...words) => element("a", { href: new URL(address, BOOK) }, ...words);
const list = (items, className = "") => element("ul", { className }, ...items.map((item) => element("li", {}, ...item)));
const section = (id, title, ...parts) => element("section", { id }, element("h2", {}, title), ...parts);
const paragraph = (words) => element("p", {}, words);

function stateOf(id) {
  const last = attempts.read(id).attempts.at(-1);
  return !last ? "untried" : last.right ? "right" : "wrong";
}

function toRevisit(chapters, problems) {
  const checks = chapters.flatMap(({ page, title, checks }) =>
    checks
      .filter(({ id }) => stateOf(id) === "wrong")
      .map((check) => [link(`${page}.html#${check.id}`, `${title}: ${check.title}`), `, in “${check.section}”`]),
  );
  const failed = problems
    .filter(({ id }) => stateOf(id) === "wrong")
    .map(({ title, attempts }) => [link(attempts.at(-1).link, `Problem: ${title}`)]);
  const items = [...checks, ...failed];
  const advice = items.length
    ? "When you last opened these, your first answer was wrong. Open one again and get it right, and it leaves the list."
    : "Nothing so far. Questions that you answer wrongly will be listed here.";
  return section("to-revisit", "To revisit", paragraph(advice), ...(items.length ? [list(items)] : []));
}

function chapterRow({ page, title, checks }) {
  const marks = checks.map((check, index) => {
    const [mark, state] = [link(`${page}.html#${check.id}`, `${index + 1}`), stateOf(check.id)];
    mark.dataset.state = state;
    mark.ariaLabel = mark.title = `${check.title}, ${check.section}: ${STATES[state]}`;
    return mark;
  });
  const right = checks.filter(({ id }) => stateOf(id) === "right").length;
  return [
    element("div", {}, link(`${page}.html`, title), element("small", {}, ` ${right} of ${checks.length} right`)),
    element("div", { className: "marks" }, ...marks),
  ];
}

function problemRow({ title, attempts }) {
  const right = attempts.filter((attempt) => attempt.right).length;
  return [link(attempts.at(-1).link, title), `: ${right} of ${attempts.length} right`];
}

export function describeExam({ questions, answers, results }) {
  const length = counted(questions.length, "question");
  if (!results) return `${length}, with ${answers.flat().filter(Boolean).length} of ${answers.flat().length} parts answered`;
  const { right, total } = savedExam.score(results);
  return `${length}, marked ${right} out of ${total}`;
}

function examRows(pages) {
  const exam = pages.some(({ page }) => page === EXAM_PAGE) && savedExam.read();
  return exam ? [[link(`${EXAM_PAGE}.html`, "Your mock exam"), `: ${describeExam(exam)}`]] : [];
}

function codeRows(pages) {
  const saved = code.all();
  return [...new Set(saved.map(({ page }) => page))].map((page) => {
    const records = saved.filter((record) => record.page === page);
    const title = pages.find((known) => known.page === page)?.title;
    // The front page offers the code of pages that have gone.
    const address = title ? `${page}.html#cell-${records[0].cell}` : `${pages[0].page}.html`;
    return [link(address, title ?? "A page of an earlier edition"), `: ${counted(records.length, "cell")}`];
  });
}

/** `pages` lists the book's pages in order, each as `{page, title, checks}`. */
export function overview(pages) {
  const chapters = pages.filter(({ checks }) => checks.length);
  const problems = attempts.all().filter(({ id }) => id.startsWith("problem:"));
  const practice = [...examRows(pages), ...problems.map(problemRow)];
  const listOr = (rows, none) => (rows.length ? list(rows) : paragraph(none));
  return [
    toRevisit(chapters, problems),
    section("checks-tried", "Quick checks", list(chapters.map(chapterRow), "chapter-marks")),
    section("problems-tried", "Practice problems", listOr(practice, "You have not tried any yet.")),
    section("code-saved", "Saved code", listOr(codeRows(pages), "You have not edited any cell yet.")),
  ];
}
