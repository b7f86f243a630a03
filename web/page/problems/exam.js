// The mock exam: choose its chapters, answer with no feedback, and have it marked at the end.
import { button, element } from "../dom.js";
import { Card, partsWith } from "./card.js";
import { addressOf, announceLayout, ask, freshSeed, recordAttempt } from "./host.js";
import * as saved from "./saved-exam.js";

const COUNTS = [4, 8, 12];
const USUAL_COUNT = 8;
const MINUTES_EACH = 7.5;
const UNSAVED = "This browser is not saving your answers, so do not reload the page.";

const tools = (...buttons) => element("div", { className: "quick-tools" }, ...buttons);
const isAllRight = ({ marks }) => marks.every(({ status }) => status === "right");

const askingIn = (place) => (warning, label, action) => {
  const words = element("p", { tabIndex: -1 }, warning);
  place.replaceChildren(words, tools(button(label, action)));
  words.focus();
};

function scoreInWords(results, joint) {
  const { right, total } = saved.score(results);
  return `${right} ${joint} ${total}`;
}

export class Exam {
  #host;
  #chapters;
  #markdown;
  #exam;
  #cards = [];
  #stage = element("div");
  #status = element("p", { role: "status", className: "problem-status" });
  #unsaved = element("p", { role: "alert", className: "problem-unsaved" });

  constructor(host, { chapters }, markdown) {
    this.#host = host;
    this.#chapters = chapters;
    this.#markdown = markdown;
    host.replaceChildren(this.#unsaved, this.#stage, this.#status);
    this.#draw(saved.read());
    saved.watch(() => this.#follow(saved.read()));
    // A page that comes back from the browser's memory has heard of no change meanwhile.
    addEventListener("pageshow", ({ persisted }) => persisted && !this.#unsaved.textContent && this.#follow(saved.read()));
  }

  #store(exam) {
    this.#unsaved.textContent = saved.write(exam) || !exam ? "" : UNSAVED;
  }

  #change(exam) {
    this.#store(exam);
    this.#draw(exam);
    this.#stage.querySelector("h2").focus();
  }

  #follow(exam) {
    if (!exam || exam.seed !== this.#exam?.seed || exam.results || this.#exam.results) return this.#draw(exam);
    this.#exam = exam;
    this.#restoreAnswers();
  }

  #restoreAnswers() {
    this.#cards.forEach((card, row) => (card.answers = this.#exam.answers[row]));
  }

  #draw(exam) {
    this.#exam = exam;
    this.#status.textContent = "";
    this.#cards = (exam?.questions ?? []).map((question, row) => new Card(question, `Question ${row + 1}`, this.#markdown));
    this.#restoreAnswers();
    this.#host.dataset.stage = !exam ? "choosing" : exam.results ? "marked" : "answering";
    this.#stage.replaceChildren(!exam ? this.#choices() : exam.results ? this.#results() : this.#paper());
    announceLayout(this.#host);
  }

  #choices() {
    const boxes = this.#chapters.map(({ name, usual }) => element("input", { type: "checkbox", value: name, checked: usual }));
    const labels = boxes.map((box, at) => element("label", {}, box, this.#chapters[at].title));
    const lengths = COUNTS.map((n) => new Option(`${n} questions, about ${n * MINUTES_EACH} minutes`, n, false, n === USUAL_COUNT));
    const count = element("select", { id: "exam-length" }, ...lengths);
    const form = element(
      "form",
      { className: "problem" },
      element("h2", { tabIndex: -1 }, "Set up your exam"),
      element("fieldset", { className: "part" }, element("legend", {}, "Chapters"), ...labels),
      element("p", { className: "problem-topic" }, element("label", { htmlFor: count.id }, "Length"), count),
      tools(element("button", {}, "Start the exam")),
    );
    form.onsubmit = async (event) => {
      event.preventDefault();
      const chapters = boxes.filter((box) => box.checked).map((box) => box.value);
      if (!chapters.length) return void (this.#status.textContent = "Choose at least one chapter.");
      const seed = freshSeed();
      const questions = await ask(this.#status, "exam", chapters, Number(count.value), seed);
      // A second press, or another tab, may have started one already.
      if (this.#exam) return;
      this.#change({ seed, questions, answers: questions.map(({ parts }) => parts.map(() => "")), results: null });
    };
    return form;
  }

  #discardButton(label, confirmation) {
    const confirm = askingIn(confirmation);
    return button(label, () => confirm("This discards the exam and your answers.", "Discard the exam", () => this.#change(null)));
  }

  #paper() {
    const confirmation = element("div");
    const mark = button("Mark my exam", () => this.#mark(askingIn(confirmation)));
    const discard = this.#discardButton("Start again", confirmation);
    const paper = element("div", {}, ...this.#cards.map((card) => card.root), tools(mark, discard), confirmation);
    paper.oninput = () => {
      confirmation.replaceChildren();
      this.#exam = { ...this.#exam, answers: this.#cards.map((card) => card.answers) };
      this.#store(this.#exam);
    };
    return paper;
  }

  async #mark(confirm) {
    const exam = this.#exam;
    const results = await ask(this.#status, "marked_exam", exam.questions, exam.answers);
    if (exam !== this.#exam) {
      if (this.#exam && !this.#exam.results) this.#status.textContent = "An answer changed meanwhile. Choose Mark my exam again.";
      return;
    }
    const finish = () => {
      if (exam !== this.#exam) return void this.#mark(confirm); // Another tab has changed an answer.
      results.forEach((result, row) => result && recordAttempt(exam.questions[row], isAllRight(result)));
      this.#change({ ...exam, results });
    };
    const having = (status) =>
      results.flatMap((result, row) => partsWith(status, result?.marks ?? []).map((part) => `${row + 1}${part}`));
    const [unreadable, blank] = [having("unreadable"), having("blank")];
    if (!unreadable.length && !blank.length) return finish();
    // A slip of the keyboard should cost no mark, so say which answers could not be read.
    results.forEach((result, row) => result && this.#cards[row].showMarks(result.marks.map((mark) => (mark.status === "unreadable" ? mark : null))));
    const warnings = [
      unreadable.length && `Could not be read: ${unreadable.join(", ")}.`,
      blank.length && `No answer: ${blank.join(", ")}.`,
    ];
    confirm(warnings.filter(Boolean).join(" "), "Mark it anyway", finish);
  }

  #results() {
    const { results, questions } = this.#exam;
    const outcomes = results.map((result, row) => {
      const outcome = result ? scoreInWords([result], "of") : "not marked, as the book has changed this question";
      return element("li", {}, element("a", { href: addressOf(questions[row]) }, questions[row].title), `: ${outcome}`);
    });
    this.#cards.forEach((card, row) => {
      card.lock();
      if (!results[row]) return;
      card.showMarks(results[row].marks);
      card.writeSolution(results[row]);
      card.root.append(element("details", {}, element("summary", {}, "Solution"), card.solution));
    });
    const confirmation = element("div");
    const summary = element(
      "div",
      { className: "problem" },
      element("h2", { tabIndex: -1 }, `You scored ${scoreInWords(results, "out of")}`),
      element("ol", {}, ...outcomes),
      tools(this.#discardButton("New exam", confirmation)),
      confirmation,
    );
    return element("div", {}, summary, ...this.#cards.map((card) => card.root));
  }
}
