// The Practise page. Its address names the problem: #kind=NAME&seed=N, and &from=TOPIC for a mix.
// Each entry of the tab's history keeps the reader's work on its problem, for Back and reload.
import { button, element } from "../dom.js";
import { Card, partsWith } from "./card.js";
import { addressOf, announceLayout, ask, freshSeed, recordAttempt } from "./host.js";

const MIXED = "mixed";
const pick = (items) => items[Math.floor(Math.random() * items.length)];

export class Practice {
  #host;
  #markdown;
  #kinds;
  /** The build supplies a few problems, so that the page opens on one without Python. */
  #openings;
  #card = null;
  #isRecorded = false;
  /** Counts requests for a problem, so that only the latest is shown. */
  #turn = 0;
  #topic = element("select", { id: "problem-topic" });
  #stage = element("div");
  #status = element("p", { role: "status", className: "problem-status" });
  #link = element("a", { className: "problem-link" }, "Link to this problem");
  #reveal = button("Show the solution", () => this.#showSolution());
  #form = element("form", { hidden: true });

  constructor(host, { chapters, openings }, markdown) {
    this.#host = host;
    this.#markdown = markdown;
    this.#openings = openings;
    this.#kinds = chapters.flatMap(({ name, kinds }) => kinds.map((kind) => ({ ...kind, chapter: name })));
    this.#topic.append(new Option("All chapters, mixed", MIXED), ...chapters.map(topicsOf));
    const check = element("button", {}, "Check");
    const another = button("Another one", () => this.#another({ focus: true }));
    this.#form.append(this.#stage, element("div", { className: "quick-tools" }, check, this.#reveal, another, this.#link));
    const chooser = element("p", { className: "problem-topic" }, element("label", { htmlFor: "problem-topic" }, "Topic"), this.#topic);
    host.replaceChildren(chooser, this.#form, this.#status);

    this.#topic.onchange = () => this.#another();
    this.#link.onclick = (event) => this.#copyLink(event);
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#check();
    };
    this.#form.oninput = () => this.#keepWork();
    addEventListener("hashchange", () => this.#follow({ focus: true }));
    this.#follow();
  }

  #keepWork() {
    const { kind, seed } = this.#card.question;
    try {
      history.replaceState({ kind, seed, answers: this.#card.answers, isRecorded: this.#isRecorded }, "");
    } catch {
      // Safari refuses a burst of these, as from a key that is held down. The next one catches up.
    }
  }

  /** Open what the address names. */
  #follow({ focus = false } = {}) {
    const link = new URLSearchParams(location.hash.slice(1));
    const [kind, seed, from] = ["kind", "seed", "from"].map((name) => link.get(name));
    if (kind === null && from === null) return this.#resume();
    const topic = kind !== null && from === null ? `kind=${kind}` : `from=${from}`;
    this.#topic.value = topic;
    if (!this.#topic.value) this.#topic.value = MIXED;
    this.#host.scrollIntoView({ block: "nearest" });
    if (kind !== null && !this.#has(kind)) {
      this.#refuse("This edition of the book has no such kind of problem.");
    } else if (seed === null || kind === null) {
      this.#another({ focus, address: "replace" });
    } else if (/^\d{1,15}$/.test(seed)) {
      this.#open(kind, Number(seed), { focus, address: "replace", work: history.state });
    } else {
      this.#refuse("The link is damaged: its seed must be a whole number of at most 15 digits.");
    }
  }

  /** The address names no problem, so show the one that stood here before, if any did. */
  #resume() {
    const work = history.state;
    const shown = this.#form.hidden ? null : this.#card.question;
    if (this.#has(work?.kind) && (work.kind !== shown?.kind || work.seed !== shown.seed)) {
      this.#open(work.kind, work.seed, { address: "keep", work });
    } else if (shown) this.#keepWork();
    else this.#show(pick(this.#openings));
  }

  #has(kind) {
    return this.#kinds.some(({ name }) => name === kind);
  }

  #refuse(reason) {
    this.#turn += 1;
    this.#form.hidden = true;
    const instead = button("Set another problem", () => this.#another({ focus: true }));
    this.#status.replaceChildren(reason, element("span", { className: "quick-tools" }, instead));
  }

  #another(options) {
    const topic = this.#topic.value;
    const pool = this.#kinds.filter(({ name, chapter, starred }) => {
      if (topic === MIXED) return !starred;
      return topic === `kind=${name}` || (topic === `from=${chapter}` && !starred);
    });
    const others = pool.filter(({ name }) => name !== this.#card?.question.kind);
    this.#open(pick(others.length ? others : pool).name, freshSeed(), options);
  }

  /** `address` is "push", "replace" or "keep", and `work` is what the history holds of this problem. */
  async #open(kind, seed, { focus = false, address = "push", work = null } = {}) {
    const turn = (this.#turn += 1);
    this.#host.ariaBusy = true;
    const supplied = this.#openings.find((opening) => opening.kind === kind && opening.seed === seed);
    const question = supplied ?? (await ask(this.#status, "question", kind, seed));
    if (turn !== this.#turn) return;
    const topic = this.#topic.value;
    const from = topic.startsWith("kind=") ? "" : `&from=${topic.replace("from=", "")}`;
    if (address !== "keep") history[`${address}State`](null, "", `#kind=${kind}&seed=${seed}${from}`);
    this.#show(question, work?.kind === kind && work.seed === seed ? work : {});
    if (focus) {
      this.#card.heading.focus({ preventScroll: true });
      const { top } = this.#host.getBoundingClientRect();
      if (top < 0 || top > innerHeight / 2) this.#host.scrollIntoView();
    }
    this.#host.dispatchEvent(new Event("svm-drawn"));
  }

  #show(question, { answers = [], isRecorded = false } = {}) {
    this.#card?.solution.remove();
    this.#card = new Card(question, question.title, this.#markdown);
    this.#card.answers = answers;
    this.#isRecorded = isRecorded;
    this.#keepWork();
    this.#status.textContent = "";
    this.#stage.replaceChildren(this.#card.root);
    this.#host.append(this.#card.solution);
    this.#link.href = addressOf(question);
    this.#form.hidden = false;
    this.#host.ariaBusy = false;
    announceLayout(this.#host);
  }

  /** Python's marks for the answers, or null if the reader has moved on to another problem. */
  async #mark(answers) {
    const card = this.#card;
    const result = await ask(this.#status, "marked", card.question, answers);
    return card === this.#card ? result : null;
  }

  #record(right) {
    if (!this.#isRecorded) recordAttempt(this.#card.question, right);
    this.#isRecorded = true;
    this.#keepWork();
  }

  async #check() {
    const { answers } = this.#card;
    const result = await this.#mark(answers);
    if (!result) return;
    // An answer may have been retyped while Python loaded.
    const now = this.#card.answers;
    this.#card.showMarks(result.marks.map((mark, at) => (now[at] === answers[at] ? mark : null)));
    const having = (status) => partsWith(status, result.marks);
    const isRight = having("right").length === answers.length;
    // A part that is blank or mistyped has not been attempted yet.
    if (isRight || having("wrong").length) this.#record(isRight);
    const groups = { right: "Correct", wrong: "Not yet", unreadable: "Could not be read", blank: "No answer" };
    const summary = Object.entries(groups).flatMap(([status, words]) =>
      having(status).length ? [`${words}: ${having(status).join(", ")}.`] : [],
    );
    this.#status.textContent = isRight ? "Every part is correct." : summary.join(" ");
  }

  async #showSolution() {
    const result = await this.#mark(this.#card.answers);
    if (!result) return;
    this.#record(result.marks.every(({ status }) => status === "right"));
    const heading = element("h3", { tabIndex: -1 }, "Solution");
    this.#card.writeSolution(result);
    this.#card.solution.prepend(heading);
    announceLayout(this.#host);
    heading.focus();
  }

  async #copyLink(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    // Following it would only clear the reader's answers.
    event.preventDefault();
    try {
      await navigator.clipboard.writeText(this.#link.href);
      this.#status.textContent = "The link is copied.";
    } catch {
      this.#status.textContent = `Copy this link: ${this.#link.href}`;
    }
  }
}

function topicsOf({ name, title, kinds }) {
  const isMix = kinds.some(({ starred }) => !starred);
  const mix = isMix ? [new Option(`${title}, mixed`, `from=${name}`)] : [];
  const each = kinds.map((kind) => new Option(`${kind.starred ? "★ " : ""}${kind.title}`, `kind=${kind.name}`));
  return element("optgroup", { label: title }, ...mix, ...each);
}
