// The figures in which checks are answered. The build has solved every picture that they show.
import { setShapes, setText } from "../../../svmlib/explorers/static/dom.js";
import { CLASS_STYLES, legendEntry, markPixels, markShape } from "../../../svmlib/explorers/static/marks.js";
import { Plot } from "../../../svmlib/explorers/static/plot.js";
import { element } from "../dom.js";

const REACH = 32; // How near to a point, in pixels, a finger must land to pick it.
const isAnswer = (verdict) => verdict !== "" && verdict !== "empty";
const halo = (xy) => ({ type: "dots", colour: "ink", shape: "circle", size: 21, opacity: 0.2, xy });

class Picture {
  #plot = new Plot(() => {});
  #legend = element("div", { className: "svm-legend" });
  #sentence = element("p", { className: "svm-sentence", ariaLive: "polite" });
  #shown;
  controls = element("div", { className: "svm-controls" });
  root = element("div", { className: "svm-explorer" }, this.#plot.node, this.#legend, this.controls, this.#sentence);

  constructor(host) {
    host.replaceChildren(this.root);
    new ResizeObserver(() => requestAnimationFrame(() => this.show(...this.#shown))).observe(this.root);
  }

  /** `marks` are the reader's own, drawn over the scene. */
  show(scene, marks = []) {
    this.#shown = [scene, marks];
    const width = Math.max(this.root.clientWidth, 240);
    this.#plot.draw(scene.panel, {}, width, width * scene.panel.aspect);
    setShapes(this.#plot.overlay, marks.map((mark) => markShape(mark, this.#plot.box)));
    this.#legend.replaceChildren(...scene.legend.map(legendEntry));
    setText(this.#sentence, scene.sentence);
  }

  /** Call `act(index, pixels away)` with the spot that is nearest to each click or tap. */
  onTap(spots, act) {
    this.#plot.surface.addEventListener("click", (click) => {
      const [across, down] = this.#plot.pointerPixels(click);
      const gaps = spots.map((xy) => {
        const [x, y] = markPixels({ xy }, this.#plot.box);
        return Math.hypot(x - across, y - down);
      });
      const nearest = Math.min(...gaps);
      act(gaps.indexOf(nearest), nearest);
    });
  }

  addSlider(name, values, start, onMove) {
    const input = element("input", { type: "range", max: values.length - 1, ariaLabel: name });
    const readout = element("span", { className: "svm-value" });
    const moveTo = (index) => {
      input.value = index;
      input.ariaValueText = readout.textContent = values[index];
    };
    input.addEventListener("input", () => {
      moveTo(input.valueAsNumber);
      onMove();
    });
    moveTo(start);
    const label = element("span", { className: "svm-name" }, name);
    this.controls.append(element("div", { className: "svm-slider" }, label, input, readout));
    return { input, moveTo };
  }
}

function pick(picture, { opening, outcomes, spots }, inputs) {
  picture.onTap(spots, (index, gap) => gap < REACH && inputs[index].click());
  return (verdict) => {
    const chosen = spots.filter((_, index) => inputs[index].checked);
    const solved = verdict === "right" || verdict === "shown";
    picture.show(solved ? outcomes[0] : opening, [halo(chosen.flat())]);
  };
}

function place(picture, { opening, outcomes, spots, options, across, up, label }, inputs, onChange) {
  let spot = null;
  const move = () => {
    spot = first.input.valueAsNumber * up.length + second.input.valueAsNumber;
    inputs[options[spot]].checked = true;
    onChange();
  };
  const first = picture.addSlider(opening.panel.xlabel, across, 0, move);
  const second = picture.addSlider(opening.panel.ylabel, up, 0, move);
  picture.onTap(spots, (index) => {
    first.moveTo(Math.floor(index / up.length));
    second.moveTo(index % up.length);
    move();
  });
  // The figure chooses the option, so the list only explains.
  for (const input of inputs) input.hidden = true;
  const style = CLASS_STYLES.find((style) => style.label === label) ?? { colour: "ink", shape: "circle" };
  const grid = { type: "dots", colour: "muted", shape: "circle", size: 1.6, opacity: 0.7, xy: spots.flat() };
  return (verdict) => {
    const point = spot === null ? [] : [halo(spots[spot]), { ...style, type: "dots", size: 6.5, xy: spots[spot] }];
    if (isAnswer(verdict)) picture.show(outcomes[spot], point);
    else picture.show(opening, [grid, ...point]);
    if (spot === null) return "Place the point: tap the figure, or use its sliders.";
  };
}

function predict(picture, { outcomes, label, values, start }) {
  const show = () => picture.show(outcomes[input.valueAsNumber]);
  const { input } = picture.addSlider(label, values, start, show);
  input.disabled = true;
  return (verdict) => {
    if (isAnswer(verdict)) input.disabled = false;
    show();
    if (input.disabled) return "The slider moves once you have answered.";
    if (isAnswer(verdict)) return "Move the slider to see it.";
  };
}

/** Returns a function that redraws the figure for a verdict, and may give a remark for the reader. */
export function showFigure(host, inputs, onChange) {
  const figure = JSON.parse(host.querySelector("script").textContent);
  return { pick, place, predict }[figure.kind](new Picture(host), figure, inputs, onChange);
}
