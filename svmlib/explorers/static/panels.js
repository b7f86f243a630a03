// Lays a scene's panels out in rows, or in one column where the page is narrow.
import { html, setChildren } from "./dom.js";
import { Plot } from "./plot.js";
import { Grid } from "./table.js";

const NARROW = 560;
const GAP = 16;
// A chart beside the main plot is this many pixels high for each unit of its aspect.
const SIDE_CHART = 108;
const LOWEST_SIDE_CHART = 44;
const LONE_SIDE_CHART = 105;

function intoRows(panels) {
  const rows = [];
  let used = Infinity;
  panels.forEach((panel, index) => {
    used += panel.width;
    if (used > 1.001) {
      rows.push([]);
      used = panel.width;
    }
    rows.at(-1).push(index);
  });
  return rows;
}

export class Panels {
  // The controls go between these two, close to the main picture.
  firstRow = html("div", { class: "svm-panels" });
  otherRows = html("div", { class: "svm-panels" });
  views = [];

  constructor(onNewPlot, redraw) {
    Object.assign(this, { onNewPlot, redraw });
  }

  get plots() {
    return this.views.filter((view) => view instanceof Plot);
  }

  // On a wide stage the first row has a column to itself, and the other panels share one with the controls.
  draw(panels, state, firstWidth, otherWidth, isWide) {
    this.views = panels.map((panel, index) => this.#viewFor(panel, this.views[index]));
    const rows = intoRows(panels);
    const lowest = rows.slice(1).flat().length === 1 ? LONE_SIDE_CHART : LOWEST_SIDE_CHART;
    const isStacked = (row) => (isWide ? row !== rows[0] : firstWidth < NARROW);
    for (const row of rows.flatMap((each) => (isStacked(each) ? each.map((index) => [index]) : [each]))) {
      const width = rows[0].includes(row[0]) ? firstWidth : otherWidth;
      const shares = row.reduce((sum, index) => sum + panels[index].width, 0);
      let height;
      for (const index of row) {
        const room = Math.floor(((width - GAP * (row.length - 1)) * panels[index].width) / shares);
        if (isWide && row !== rows[0]) height = Math.max(lowest, SIDE_CHART * panels[index].aspect);
        const drawn = this.views[index].draw(panels[index], state, room, height);
        height ??= drawn;
      }
    }
    const nodes = this.views.map((view) => view.node);
    setChildren(this.firstRow, nodes.splice(0, rows[0]?.length ?? 0));
    setChildren(this.otherRows, nodes);
  }

  #viewFor(panel, old) {
    if (panel.type === "table") return old instanceof Grid ? old : new Grid();
    if (old instanceof Plot && old.panel.editable === panel.editable) return old;
    const plot = new Plot(this.redraw);
    this.onNewPlot(plot, panel);
    return plot;
  }
}
