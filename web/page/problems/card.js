// One problem on the page: its question, a field for each part, its marks and its solution.
import { element } from "../dom.js";
import { figure } from "./figure.js";

const SIGNS = { right: "✓", wrong: "✗", unreadable: "?", blank: "–" };
// Longer than any answer that is read, so that an overlong one is refused and not cut short.
const LONGEST_FIELD = 200;
let fieldCount = 0;

const letter = (position) => `(${String.fromCharCode(97 + position)})`;

/** The letters of the parts whose marks have this status. */
export const partsWith = (status, marks) => marks.flatMap((mark, at) => (mark.status === status ? [letter(at)] : []));

class Part {
  constructor({ prompt, options }, position, markdown) {
    const name = `part-${(fieldCount += 1)}`;
    const words = element("span", { innerHTML: `${letter(position)} ${markdown.line(prompt)}` });
    this.feedback = element("p", { id: `${name}-mark`, className: "part-mark" });
    if (options) {
      this.fields = options.map((value) => element("input", { type: "radio", name, value }));
      const labels = this.fields.map((field) => element("label", {}, field, field.value));
      this.root = element("fieldset", {}, element("legend", {}, words), ...labels);
    } else {
      const typing = { autocomplete: "off", autocapitalize: "off", spellcheck: false };
      this.fields = [element("input", { type: "text", id: name, maxLength: LONGEST_FIELD, ...typing })];
      this.root = element("div", {}, element("label", { htmlFor: name }, words), ...this.fields);
    }
    for (const field of this.fields) field.setAttribute("aria-describedby", this.feedback.id);
    this.root.className = "part";
    this.root.append(this.feedback);
    // A mark is about the answer that was checked, and no other.
    this.root.addEventListener("input", () => this.showMark(null));
  }

  get answer() {
    return this.fields.find((field) => field.type === "text" || field.checked)?.value ?? "";
  }

  set answer(text) {
    for (const field of this.fields) {
      if (field.type === "text") field.value = text;
      else field.checked = field.value === text;
    }
  }

  showMark(mark) {
    this.root.dataset.status = mark?.status ?? "";
    this.feedback.textContent = mark ? `${SIGNS[mark.status]} ${mark.message}` : "";
  }
}

export class Card {
  #markdown;

  constructor(question, heading, markdown) {
    this.#markdown = markdown;
    this.question = question;
    this.parts = question.parts.map((part, at) => new Part(part, at, markdown));
    this.heading = element("h2", { tabIndex: -1 }, heading);
    this.solution = element("div", { className: "worked-solution" });
    this.root = element(
      "div",
      { className: "problem" },
      this.heading,
      element("div", { className: "setting", innerHTML: markdown.blocks(question.setting) }),
      ...this.parts.map((part) => part.root),
    );
    // Before the table, so that a wide page can set the two side by side.
    const setting = this.root.querySelector(".setting");
    if (question.figure) setting.insertBefore(figure(question.figure), setting.querySelector(":scope > table"));
    Object.assign(this.root.dataset, { kind: question.kind, seed: question.seed });
  }

  get answers() {
    return this.parts.map((part) => part.answer);
  }

  set answers(answers) {
    this.parts.forEach((part, at) => (part.answer = answers[at] ?? ""));
  }

  showMarks(marks) {
    this.parts.forEach((part, at) => part.showMark(marks[at]));
  }

  writeSolution({ solution, figure: scene }) {
    this.solution.innerHTML = this.#markdown.blocks(solution);
    if (scene) this.solution.append(figure(scene));
  }

  lock() {
    for (const field of this.parts.flatMap((part) => part.fields)) {
      field[field.type === "text" ? "readOnly" : "disabled"] = true;
    }
  }
}
