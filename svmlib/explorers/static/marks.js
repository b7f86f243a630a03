// Marks as SVG. However many shapes a mark has, it is one path, which keeps redrawing cheap.
import { html, paint, setShapes, svg, textPaint } from "./dom.js";

export const UNITS = 1000;
export const CLASS_STYLES = [
  { label: -1, colour: "negative", shape: "circle" },
  { label: 1, colour: "positive", shape: "triangle" },
];

const tenth = (value) => Math.round(value * 10) / 10;

// `pixels` is x0, y0, x1, y1, ...
function dotsPath(pixels, shape, size) {
  const r = tenth(size);
  const [dx, dy, outline] =
    shape === "triangle"
      ? [0, -1.4 * r, `l${tenth(1.25 * r)} ${tenth(2.15 * r)}h${-2 * tenth(1.25 * r)}z`]
      : [-r, 0, `a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`];
  let path = "";
  for (let i = 0; i < pixels.length; i += 2) {
    path += `M${tenth(pixels[i] + dx)} ${tenth(pixels[i + 1] + dy)}${outline}`;
  }
  return path;
}

function curvesPath(pixels, runs) {
  let path = "";
  for (let i = 0, curve = 0; i < pixels.length; curve += 1) {
    const end = i + 2 * (runs[curve] ?? runs);
    for (let command = "M"; i < end; i += 2, command = "L") {
      path += `${command}${tenth(pixels[i])} ${tenth(pixels[i + 1])}`;
    }
  }
  return path;
}

export function markPixels(mark, { width, height }) {
  return mark.xy.map((at, i) => (i % 2 ? (1 - at / UNITS) * height : (at / UNITS) * width));
}

export function dotsShape(pixels, { colour, shape, size, opacity = 1 }) {
  const style =
    shape === "ring"
      ? { fill: "none", stroke: paint(colour), "stroke-width": size > 5 ? 1.4 : 0.8, "stroke-opacity": opacity }
      : { fill: paint(colour), "fill-opacity": opacity };
  return ["path", { d: dotsPath(pixels, shape, size), ...style }];
}

export function markShape(mark, box) {
  const pixels = markPixels(mark, box);
  const colour = paint(mark.colour);
  if (mark.type === "dots") return dotsShape(pixels, { ...mark, size: mark.size * box.zoom });
  if (mark.type === "text") {
    const [x, y] = pixels;
    return ["text", { class: "svm-label", x, y, fill: textPaint(mark.colour), "text-anchor": mark.anchor }, mark.words];
  }
  const d = curvesPath(pixels, mark.runs);
  if (mark.type === "area") {
    return ["path", { d, fill: colour, "fill-opacity": mark.opacity, "fill-rule": "evenodd" }];
  }
  const dashes = mark.dash && "5 4";
  const style = { stroke: colour, "stroke-width": mark.width, "stroke-opacity": mark.opacity, "stroke-dasharray": dashes };
  return ["path", { d, fill: "none", ...style }];
}

// A small picture of a mark, for a legend or a button.
export function swatch({ colour, shape }) {
  const stroke = { type: "lines", colour, runs: 2, xy: [0, 500, 1000, 500], width: 2 };
  const mark = {
    line: stroke,
    dash: { ...stroke, width: 1, dash: true },
    area: { ...stroke, width: 11, opacity: 0.3 },
  }[shape] ?? { type: "dots", colour, shape, xy: [500, 480], size: shape === "ring" ? 5.5 : 4.5 };
  const size = { width: mark.type === "dots" ? 14 : 23, height: 14 };
  return setShapes(svg("svg", { ...size, "aria-hidden": "true" }), [markShape(mark, { ...size, zoom: 1 })]);
}

export const legendEntry = (key) => html("span", {}, swatch(key), key.label);
