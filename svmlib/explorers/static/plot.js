// One plot. Its marks come from the scene, but points and handles come from the state,
// so that an edit shows before Python has answered.
import { clamp, html, paint, setAttributes, setChildren, setShapes, setText, svg } from "./dom.js";
import { Magnifier } from "./magnifier.js";
import { CLASS_STYLES, UNITS, dotsShape, markShape, markPixels } from "./marks.js";

const TICK_CHARACTER = 7.6;
const TICK_LINE = 15;
const AXIS_NAME = 19;
// With more points than this, a finger always lands on one.
const CROWDED = 40;
// More points than this would bury the boundary, so they go underneath it.
const BURYING = 400;

// On a low chart, only every second or third tick has room for its number.
function spacedOut(ticks) {
  const gap = Math.min(...ticks.slice(1).map(([y], index) => Math.abs(y - ticks[index][0])));
  return ticks.filter((_, index) => index % Math.max(1, Math.ceil(TICK_LINE / gap)) === 0);
}

export class Plot {
  title = html("div", { class: "svm-title" });
  axes = svg("g", { class: "svm-axes" });
  marks = svg("g", { class: "svm-marks" });
  points = svg("g", { class: "svm-points" });
  lifted = svg("g", { class: "svm-points" });
  overlay = svg("g");
  // An inner svg element clips what it holds.
  inside = svg("svg", {}, this.marks, this.points, this.lifted, this.overlay);
  canvas = svg("svg", { "aria-hidden": "true" }, this.axes, this.inside);
  surface = html("div", { class: "svm-plot" }, this.canvas);
  tickRoom = 0;
  // The keyboard's cursor, as shares of what is shown, so that it is in sight whatever the axes are.
  #cursor = [0.5, 0.5];
  #magnifier;

  constructor(redraw) {
    this.redraw = redraw;
    this.#magnifier = new Magnifier(redraw);
    this.node = html("div", { class: "svm-panel" }, this.title, this.surface, this.#magnifier.node);
  }

  // Returns the height of the plotting area, for the next plot in the row to match.
  draw(panel, state, outerWidth, rowHeight) {
    this.panel = panel;
    this.view = panel.editable ? state.view : [...panel.xlim, ...panel.ylim];
    const [x0, x1, y0, y1] = this.view;
    const aspect = panel.equal ? (y1 - y0) / (x1 - x0) : panel.aspect;
    // The margin only grows, or the plot would jitter as its ticks change.
    this.tickRoom = Math.max(this.tickRoom, ...panel.yticks.map(([, text]) => text.length));
    const left = Math.round(8 + this.tickRoom * TICK_CHARACTER + (panel.ylabel ? AXIS_NAME : 0));
    const isCrowded = panel.editable && state.points.length > CROWDED;
    const { width, shown, shift } = this.#magnifier.frame(outerWidth - left - 10, aspect, isCrowded);
    // A strip that spans the page would be unreadably low if it shrank in proportion on a phone.
    const chartHeight = rowHeight ?? Math.max(52, Math.max(width, 500 * panel.width) * panel.aspect);
    const height = Math.round(panel.equal ? width * aspect : chartHeight);
    const bottom = 4 + (panel.xticks.length ? 17 : 0) + (panel.xlabel ? AXIS_NAME : 0);
    this.box = { left, top: 6, width, shown, shift, height, zoom: clamp(Math.sqrt(width / 580), 0.68, 1) };

    this.node.style.width = `${outerWidth}px`;
    setText(this.title, panel.title);
    setAttributes(this.canvas, { width: outerWidth, height: this.box.top + height + bottom });
    setAttributes(this.inside, { x: left, y: this.box.top, width: shown, height, viewBox: `${shift} 0 ${shown} ${height}` });
    this.surface.classList.toggle("svm-editable", panel.editable);
    this.surface.classList.toggle("svm-scrub", Boolean(panel.scrub));
    // A link or an undo can change the axes before Python has answered, and the old numbers would be wrong.
    const isCurrent = String(this.view) === String([...panel.xlim, ...panel.ylim]);
    const { xticks, yticks, marks } = isCurrent ? panel : { xticks: [], yticks: [], marks: [] };
    const names = (!isCurrent && state.axis_names) || [panel.xlabel, panel.ylabel];
    setShapes(this.axes, this.#axisShapes(xticks, yticks, names));
    setShapes(this.marks, marks.map((mark) => markShape(mark, this.box)));
    return height;
  }

  #axisShapes(xticks, yticks, [xlabel, ylabel]) {
    const { left, top, width, shown, shift, height } = this.box;
    const [base, hasScale] = [top + height, this.panel.xticks.length > 0];
    const across = xticks
      .filter(([at]) => this.contains([(at / UNITS) * width, 0]))
      .map(([at, text]) => [left + (at / UNITS) * width - shift, text]);
    const up = spacedOut(yticks.map(([at, text]) => [base - (at / UNITS) * height, text]));
    const rules = [
      `M${left} ${top}V${base}`,
      hasScale ? `H${left + shown}` : "",
      ...across.map(([x]) => `M${x} ${base}v4`),
      ...up.map(([y]) => `M${left} ${y}h-4`),
    ];
    const name = { class: "svm-axis-name", "text-anchor": "middle" };
    return [
      ["path", { d: rules.join("") }],
      ...across.map(([x, text]) => ["text", { x, y: base + 13, "text-anchor": "middle" }, text]),
      ...up.map(([y, text]) => ["text", { x: left - 7, y, "text-anchor": "end" }, text]),
      ["text", { ...name, x: left + shown / 2, y: base + (hasScale ? 30 : 13) }, xlabel],
      ["text", { ...name, transform: `translate(8 ${top + height / 2}) rotate(-90)` }, ylabel],
    ];
  }

  get isMagnified() {
    return this.box.width > this.box.shown;
  }

  panBy(pixels) {
    const { shift, shown, width } = this.box;
    this.#magnifier.centreOn((shift + shown / 2 + pixels) / width);
    this.redraw();
  }

  bringIntoView([x]) {
    const { shift, shown } = this.box;
    if (this.isMagnified && !this.contains([x, 0])) this.panBy(x - shift - shown / 2);
  }

  get cursor() {
    return [this.box.shift + this.#cursor[0] * this.box.shown, this.#cursor[1] * this.box.height];
  }

  set cursor([x, y]) {
    this.#cursor = [clamp((x - this.box.shift) / this.box.shown, 0, 1), clamp(y / this.box.height, 0, 1)];
  }

  toPixels([x, y]) {
    const [x0, x1, y0, y1] = this.view;
    return [((x - x0) / (x1 - x0)) * this.box.width, ((y1 - y) / (y1 - y0)) * this.box.height];
  }

  // The nearest place inside the plot, to no more digits than a pixel can tell apart.
  toData([across, down]) {
    const [x0, x1, y0, y1] = this.view;
    const decimals = (range) => clamp(Math.ceil(-Math.log10(range / UNITS)), 0, 100);
    const { shift, shown, width } = this.box;
    const x = x0 + (clamp(across, shift, shift + shown) / width) * (x1 - x0);
    const y = y1 - clamp(down / this.box.height, 0, 1) * (y1 - y0);
    return [Number(x.toFixed(decimals(x1 - x0))), Number(y.toFixed(decimals(this.panel.equal ? x1 - x0 : y1 - y0)))];
  }

  pointerPixels({ clientX, clientY }) {
    const { left, top, width } = this.canvas.getBoundingClientRect();
    const scale = width / this.canvas.width.baseVal.value; // not 1 on a stage
    return [(clientX - left) / scale - this.box.left + this.box.shift, (clientY - top) / scale - this.box.top];
  }

  contains([x, y]) {
    const { shift, shown, height } = this.box;
    return x >= shift && y >= 0 && x <= shift + shown && y <= height;
  }

  // Everything here that can be pointed at: a handle has a `key`, and a point has a `row`.
  targets(state) {
    const handles = this.panel.handles.map(({ key, label }) => ({ key, label, at: this.toPixels(state[key]) }));
    const points = this.panel.editable ? state.points.map((p, row) => ({ row, at: this.toPixels(p) })) : [];
    const linked = this.panel.marks.flatMap((mark) => {
      const pixels = mark.rows && markPixels(mark, this.box);
      return mark.rows?.map((row, i) => ({ row, at: pixels.slice(2 * i, 2 * i + 2) })) ?? [];
    });
    return [...handles, ...points, ...linked];
  }

  targetNear(state, [x, y], reach, only = null) {
    let best = null;
    for (const target of this.targets(state)) {
      if (only && !isSameTarget(target, only)) continue;
      const distance = Math.hypot(target.at[0] - x, target.at[1] - y);
      if (distance < reach) [best, reach] = [target, distance];
    }
    return best;
  }

  // The point in `liftedRow` is a shape of its own, so that dragging it leaves the others untouched.
  drawPoints(state, liftedRow) {
    const points = this.panel.editable ? state.points : [];
    setAttributes(this.surface, { "data-points": this.panel.editable && points.length });
    this.isCrowded = points.length > CROWDED;
    if (!this.#magnifier.node.hidden) this.#magnifier.describe(points.filter((p) => !this.contains(this.toPixels(p))).length);
    const layers = points.length > BURYING ? [this.points, this.marks] : [this.marks, this.points];
    setChildren(this.inside, [...layers, this.lifted, this.overlay]);
    setShapes(this.lifted, points[liftedRow] ? this.#pointShapes([points[liftedRow]]) : []);

    const others = points.filter((_, row) => row !== liftedRow);
    const look = JSON.stringify([this.box, this.view, this.panel.point_size, others.length]);
    if (look === this.drawn?.look && others.every((point, at) => point === this.drawn.others[at])) return;
    this.drawn = { others, look };
    setShapes(this.points, this.#pointShapes(others));
  }

  #pointShapes(points) {
    const size = this.panel.point_size * this.box.zoom;
    return CLASS_STYLES.flatMap((style) => {
      const pixels = points.filter((point) => point[2] === style.label).flatMap((p) => this.toPixels(p));
      return pixels.length ? [dotsShape(pixels, { ...style, size, opacity: 0.92 })] : [];
    });
  }

  // Handles, a halo on whatever is selected or pointed at, and the keyboard's cursor.
  drawOverlay(state, lit, hasCursor) {
    const shapes = this.panel.handles.flatMap((handle) => this.#handleShapes(handle, state));
    for (const target of lit.length ? this.targets(state) : []) {
      if (!lit.some((other) => isSameTarget(other, target))) continue;
      const [cx, cy] = target.at;
      shapes.push(["circle", { class: "svm-halo", cx, cy, r: target.key ? 14 : this.panel.point_size + 8 }]);
    }
    if (hasCursor) {
      const [x, y] = this.cursor;
      shapes.push(["path", { class: "svm-cursor", d: `M${x - 9} ${y}h18M${x} ${y - 9}v18` }]);
    }
    setShapes(this.overlay, shapes);
  }

  #handleShapes({ key, joins }, state) {
    const [x, y] = this.toPixels(state[key]);
    const knob = ["circle", { class: "svm-handle", cx: x, cy: y, r: 8 }];
    if (!joins) return [knob];
    const [otherX, otherY] = this.toPixels(state[joins]);
    const stretch = (2 * this.box.width) / (Math.hypot(otherX - x, otherY - y) || 1);
    const [dx, dy] = [stretch * (otherX - x), stretch * (otherY - y)];
    const d = `M${x - dx} ${y - dy}L${x + dx} ${y + dy}`;
    return [["path", { d, stroke: paint("ink"), "stroke-width": 2 }], knob];
  }
}

export const isSameTarget = (one, other) => one?.row === other?.row && one?.key === other?.key;
