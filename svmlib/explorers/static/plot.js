// One plot. Its marks come from the scene, but points and handles come from the state,
// so that an edit shows before Python has answered.
import { clamp, html, paint, setAttributes, setChildren, setShapes, setText, svg } from "./dom.js";
import { CLASS_STYLES, UNITS, dotsShape, markShape, markPixels } from "./marks.js";

const TICK_CHARACTER = 7.6;
const AXIS_NAME = 19;
const CROWD = 400;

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
  node = html("div", { class: "svm-panel" }, this.title, this.surface);
  tickRoom = 0;

  // Returns the height of the plotting area, for the next plot in the row to match.
  draw(panel, state, outerWidth, rowHeight) {
    this.panel = panel;
    this.view = panel.editable ? state.view : [...panel.xlim, ...panel.ylim];
    const [x0, x1, y0, y1] = this.view;
    // The margin only grows, or the plot would jitter as its ticks change.
    this.tickRoom = Math.max(this.tickRoom, ...panel.yticks.map(([, text]) => text.length));
    const left = Math.round(8 + this.tickRoom * TICK_CHARACTER + (panel.ylabel ? AXIS_NAME : 0));
    const width = outerWidth - left - 10;
    // A strip that spans the page would be unreadably low if it shrank in proportion on a phone.
    const chartHeight = rowHeight ?? Math.max(52, Math.max(width, 500 * panel.width) * panel.aspect);
    const height = Math.round(panel.equal ? (width * (y1 - y0)) / (x1 - x0) : chartHeight);
    const bottom = 4 + (panel.xticks.length ? 17 : 0) + (panel.xlabel ? AXIS_NAME : 0);
    this.box = { left, top: 6, width, height, zoom: clamp(Math.sqrt(width / 580), 0.68, 1) };

    this.node.style.width = `${outerWidth}px`;
    setText(this.title, panel.title);
    setAttributes(this.canvas, { width: outerWidth, height: this.box.top + height + bottom });
    setAttributes(this.inside, { x: left, y: this.box.top, width, height });
    this.surface.classList.toggle("svm-editable", panel.editable);
    this.surface.classList.toggle("svm-scrub", Boolean(panel.scrub));
    setShapes(this.axes, this.#axisShapes());
    setShapes(this.marks, panel.marks.map((mark) => markShape(mark, this.box)));
    return height;
  }

  #axisShapes() {
    const { left, top, width, height } = this.box;
    const { xticks, yticks, xlabel, ylabel } = this.panel;
    const base = top + height;
    const across = xticks.map(([at, text]) => [left + (at / UNITS) * width, text]);
    const up = yticks.map(([at, text]) => [base - (at / UNITS) * height, text]);
    const rules = [
      `M${left} ${top}V${base}`,
      xticks.length ? `H${left + width}` : "",
      ...across.map(([x]) => `M${x} ${base}v4`),
      ...up.map(([y]) => `M${left} ${y}h-4`),
    ];
    const name = { class: "svm-axis-name", "text-anchor": "middle" };
    return [
      ["path", { d: rules.join("") }],
      ...across.map(([x, text]) => ["text", { x, y: base + 13, "text-anchor": "middle" }, text]),
      ...up.map(([y, text]) => ["text", { x: left - 7, y, "text-anchor": "end" }, text]),
      ["text", { ...name, x: left + width / 2, y: base + (xticks.length ? 30 : 13) }, xlabel],
      ["text", { ...name, transform: `translate(8 ${top + height / 2}) rotate(-90)` }, ylabel],
    ];
  }

  toPixels([x, y]) {
    const [x0, x1, y0, y1] = this.view;
    return [((x - x0) / (x1 - x0)) * this.box.width, ((y1 - y) / (y1 - y0)) * this.box.height];
  }

  // The nearest place inside the plot, to no more digits than a pixel can tell apart.
  toData([across, down]) {
    const [x0, x1, y0, y1] = this.view;
    const decimals = clamp(Math.ceil(-Math.log10((x1 - x0) / UNITS)), 0, 100);
    const x = x0 + clamp(across / this.box.width, 0, 1) * (x1 - x0);
    const y = y1 - clamp(down / this.box.height, 0, 1) * (y1 - y0);
    return [Number(x.toFixed(decimals)), Number(y.toFixed(decimals))];
  }

  pointerPixels({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [clientX - left - this.box.left, clientY - top - this.box.top];
  }

  contains([x, y]) {
    return x >= 0 && y >= 0 && x <= this.box.width && y <= this.box.height;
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

  targetNear(state, [x, y], reach) {
    let best = null;
    for (const target of this.targets(state)) {
      const distance = Math.hypot(target.at[0] - x, target.at[1] - y);
      if (distance < reach) [best, reach] = [target, distance];
    }
    return best;
  }

  // The point in `liftedRow` is a shape of its own, so that dragging it leaves the others untouched.
  drawPoints(state, liftedRow) {
    const points = this.panel.editable ? state.points : [];
    setAttributes(this.surface, { "data-points": this.panel.editable && points.length });
    // A crowd of points would bury the boundary, so it goes underneath.
    const layers = points.length > CROWD ? [this.points, this.marks] : [this.marks, this.points];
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
  drawOverlay(state, lit, cursor) {
    const shapes = this.panel.handles.flatMap((handle) => this.#handleShapes(handle, state));
    for (const target of lit.length ? this.targets(state) : []) {
      if (!lit.some((other) => isSameTarget(other, target))) continue;
      const [cx, cy] = target.at;
      shapes.push(["circle", { class: "svm-halo", cx, cy, r: target.key ? 14 : this.panel.point_size + 8 }]);
    }
    if (cursor) {
      const [x, y] = this.toPixels(cursor);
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
