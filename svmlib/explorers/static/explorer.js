// Draws any scene, and turns gestures into new states. docs/explorers.md describes `mount`.
import { Answers, FRESH_MILLISECONDS } from "./answers.js";
import { Controls } from "./controls.js";
import { button, html, rebuild, setAttributes, setChildren, setEnabled, setText, textPaint } from "./dom.js";
import { Editor } from "./editor.js";
import { keyHelp, listenToKeys } from "./keyboard.js";
import { legendEntry } from "./marks.js";
import { makeMenu } from "./menu.js";
import { Panels } from "./panels.js";
import { savePicture } from "./picture.js";
import { listenToPointer } from "./pointer.js";
import { Sharing } from "./sharing.js";
import { Stage } from "./stage.js";
import { Store } from "./store.js";

const BLANK = { panels: [], controls: [], readouts: [], legend: [], update: {} };

function readoutNode({ label, value, colour }) {
  const number = html("b", {}, value);
  number.style.color = textPaint(colour);
  return html("span", {}, `${label} `, number);
}

class Figure {
  #toolbar = html("div", { class: "svm-toolbar" });
  #main = html("div", { class: "svm-main" });
  #side = html("div");
  #legend = html("div", { class: "svm-legend" });
  #readouts = html("div", { class: "svm-readouts" });
  #sentence = html("p", { class: "svm-sentence", "aria-live": "polite", "aria-atomic": "true" });
  #notice = html("p", { class: "svm-notice", role: "status" });
  // This floats over the plot: if it took room, the plot would jump from under the pointer as it closed.
  #popover = html("div", { class: "svm-popover" }, this.#notice);
  #keyHelp = html("p", { class: "svm-keys", "aria-hidden": "true", hidden: "" });
  #status = html("p", { class: "svm-status", role: "status" });
  #spoken = html("p", { class: "svm-spoken", "aria-live": "polite" });
  #undo = button("Undo", () => this.#store.undo());
  #reset = button("Reset", () => this.#store.reset());
  #history = html("span", { class: "svm-group svm-history" }, this.#undo, this.#reset);
  #lifetime = new AbortController();
  #scene = BLANK;
  #widths;
  #stage;
  #store;
  #answers;
  #controls;
  #editor;
  #panels;
  #resizes;
  #sharing;
  #staleTimer;

  constructor(element, host) {
    const tell = (words) => setText(this.#notice, words);
    this.#store = new Store(host.state, () => this.#onChange());
    this.#answers = new Answers(
      host,
      this.#store,
      (scene, newest) => this.#onScene(scene, newest),
      () => this.#onScene({ error: "This change has not been solved, because Python is not running." }, true),
    );
    this.#controls = new Controls(this.#store);
    this.#editor = new Editor(this.#store, {
      redraw: () => this.#drawState(),
      announce: (words) => setText(this.#spoken, words),
      warn: tell,
    });
    this.#panels = new Panels((plot, panel) => this.#listen(plot, panel), () => this.#drawScene());
    const { firstRow, otherRows } = this.#panels;
    this.#main.append(this.#popover, firstRow, this.#legend, this.#keyHelp);
    this.#side.append(this.#controls.node, otherRows, this.#readouts, this.#sentence, this.#status, this.#spoken);
    const named = { class: "svm-explorer", role: "group", "aria-label": "Interactive figure" };
    this.root = html("div", named, this.#toolbar, this.#main, this.#side);
    element.append(this.root);
    this.#stage = new Stage(element, this.root, () => this.#measure());
    this.#widths = [this.#main.clientWidth, this.#side.clientWidth];
    this.#onScene(host.scene, true);
    this.#answers.completeDraft(host.scene);
    this.#addTools(host, tell);
    if (host.stage) this.#stage.turn(true);
    this.#resizes = new ResizeObserver(() => requestAnimationFrame(() => this.#onResize()));
    this.#resizes.observe(element);
  }

  get state() {
    return this.#store.state;
  }

  setStatus(words) {
    setText(this.#status, words);
  }

  edit(changes) {
    this.#store.edit(changes);
  }

  refresh() {
    if (!this.#store.busy) this.#enter("solving");
    this.#answers.request();
  }

  show(state, scene) {
    this.#answers.forget();
    this.#store.adopt(state);
    this.#onScene(scene, true);
    this.#answers.completeDraft(scene);
  }

  destroy() {
    this.#answers.forget();
    this.#lifetime.abort();
    this.#resizes.disconnect();
    clearTimeout(this.#staleTimer);
    this.root.remove();
  }

  #listen(plot, panel) {
    const sliderValues = (key) => this.#usableControls().find((control) => control.key === key)?.values ?? [];
    listenToPointer(plot, this.#editor, this.#store, sliderValues);
    plot.surface.addEventListener("pointerdown", () => this.#closePopover());
    if (!panel.editable && !panel.handles.length) return;
    listenToKeys(plot, this.#editor, this.#store);
    this.#keyHelp.textContent = keyHelp(this.#editor);
    // The help then stays, so that nothing moves under a later click.
    plot.surface.addEventListener("focus", () => {
      if (plot.surface.matches(":focus-visible")) this.#keyHelp.hidden = false;
    });
  }

  #usableControls() {
    return this.#scene.controls.map((control) => this.#answers.usable(control));
  }

  #addTools({ sharing, address, alone, stage, scene }, tell) {
    const { signal } = this.#lifetime;
    const save = (format) => () => {
      if (this.#store.busy) return tell("Wait until the figure is solved, and then save it.");
      const parts = [this.#panels.firstRow, this.#legend, this.#panels.otherRows, this.#readouts];
      return savePicture(parts, this.#scene.sentence, format);
    };
    const leave = () => this.#stage.setFullScreen(false);
    const tools = [
      button("Full screen", () => this.#stage.setFullScreen(true), { class: "svm-enter" }),
      button("Save as SVG", save("svg")),
      button("Save as PNG", save("png")),
    ];
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || leave(), { signal });
    document.addEventListener("keydown", ({ key }) => key === "Escape" && leave(), { signal, capture: true });
    signal.addEventListener("abort", leave);
    if (sharing && scene.panels && (scene.shareable || address)) {
      this.#sharing = new Sharing(this.#store, scene.panels[0].capacity, tell, address);
      this.#popover.append(this.#sharing.field);
      if (scene.shareable) this.#history.append(this.#sharing.button);
      else tools.push(this.#sharing.button);
      if (address) tools.push(this.#sharing.embedButton);
      this.#sharing.listen(signal, Boolean(scene.shareable || alone), sharing !== "fresh" && !stage);
    }
    this.#history.append(makeMenu(tools, signal), button("Exit full screen", leave, { class: "svm-leave" }));
  }

  #onResize() {
    if (this.#stage.isOn) this.#stage.fit();
    else if (this.#main.clientWidth !== this.#widths[0]) this.#measure();
  }

  #measure() {
    if (!this.#main.clientWidth) return;
    this.#widths = [this.#main.clientWidth, this.#side.clientWidth];
    this.#readouts.after(this.#sentence);
    this.#drawScene();
    if (!this.root.classList.contains("svm-wide")) return;
    // In two columns, the sentence goes under the one where it takes less room.
    const height = this.root.offsetHeight;
    this.#main.append(this.#sentence);
    if (this.root.offsetHeight >= height) this.#readouts.after(this.#sentence);
  }

  #closePopover() {
    setText(this.#notice, "");
    if (this.#sharing) this.#sharing.field.hidden = true;
  }

  #onChange() {
    this.#closePopover();
    this.refresh();
    if (!this.#store.busy) return;
    if (this.#panels.plots.some((plot) => plot.panel.editable && plot.view !== this.state.view)) this.#drawScene();
    else this.#drawState();
  }

  #onScene(scene, newest) {
    this.#scene = scene.error ? this.#withoutResults(scene.error) : scene;
    if (newest) this.#store.adopt(this.#scene.update);
    const keys = this.#scene.controls.map((control) => control.key);
    this.#store.settings = [...new Set([...this.#store.settings, ...keys])];
    this.#enter(!newest ? "solving" : scene.draft ? "draft" : "current");
    this.#drawScene();
    this.root.dispatchEvent(new CustomEvent("svm-drawn", { bubbles: true }));
  }

  // The last scene's axes and controls, so that the reader can still get out of trouble.
  #withoutResults(sentence) {
    const plots = this.#scene.panels.filter((panel) => panel.type === "plot");
    const panels = plots.map((panel) => ({ ...panel, title: "", marks: [] }));
    return { ...BLANK, panels, controls: this.#scene.controls, sentence };
  }

  // A figure is "current"; "solving", and then "stale" if that takes long; or a "draft", right but not whole.
  #enter(phase) {
    clearTimeout(this.#staleTimer);
    this.#store.busy = phase === "solving" || phase === "stale";
    setAttributes(this.root, { "aria-busy": String(phase !== "current") });
    // Results fade once they are noticeably behind the state.
    this.root.classList.toggle("svm-stale", phase === "stale");
    if (phase === "solving") this.#staleTimer = setTimeout(() => this.#enter("stale"), FRESH_MILLISECONDS);
    if (phase !== "stale") return;
    this.#scene = { ...this.#scene, sentence: "Solving…" };
    setText(this.#sentence, this.#scene.sentence);
  }

  #drawScene() {
    const { panels, legend, readouts, sentence } = this.#scene;
    const widths = this.#widths.map((width) => Math.max(width, 240));
    this.#panels.draw(panels, this.state, ...widths, this.root.classList.contains("svm-wide"));
    rebuild(this.#legend, legend, () => legend.map(legendEntry));
    rebuild(this.#readouts, readouts, () => readouts.map(readoutNode));
    setText(this.#sentence, sentence);
    this.#drawState();
  }

  #drawState() {
    const [editor, { plots }] = [this.#editor, this.#panels];
    editor.followPoints();
    const lit = [editor.selected, editor.hovered].filter(Boolean);
    for (const plot of plots) {
      plot.drawPoints(this.state, editor.selected?.row);
      plot.drawOverlay(this.state, lit, plot.panel.editable && !editor.selected);
    }
    const editable = plots.find((plot) => plot.panel.editable);
    if (editable) editor.drawToolbar(editable.isCrowded);
    setChildren(this.#toolbar, [...(editable ? editor.nodes : []), this.#history]);
    this.#undo.hidden = !editable && !this.#store.history.length;
    setEnabled(this.#undo, this.#store.history.length > 0);
    setEnabled(this.#reset, this.#store.changedKeys().length > 0);
    this.#controls.draw(this.#usableControls());
  }
}

export function mount(element, host) {
  return new Figure(element, host);
}
