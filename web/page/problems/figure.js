// A problem's figure: an explorer's scene with nothing to move.
import { legendEntry } from "../../../svmlib/explorers/static/marks.js";
import { Plot } from "../../../svmlib/explorers/static/plot.js";
import { element } from "../dom.js";

export function figure({ panels, legend, sentence }) {
  const plots = panels.map(() => new Plot(() => {}));
  const root = element(
    "div",
    { className: "svm-explorer problem-figure", role: "img", ariaLabel: sentence },
    ...plots.map((plot) => plot.node),
    element("div", { className: "svm-legend" }, ...legend.map(legendEntry)),
  );
  const draw = (width) => plots.forEach((plot, at) => plot.draw(panels[at], {}, width));
  // Drawn once now, so that the page below does not jump when the true width is known.
  draw(Math.min(340, innerWidth - 60));
  let drawnWidth;
  new ResizeObserver(([{ contentRect }]) => {
    const width = Math.floor(contentRect.width);
    if (width && width !== drawnWidth) requestAnimationFrame(() => draw((drawnWidth = width)));
  }).observe(root);
  return root;
}
