// Gives each slide the largest type that fits, and carries what is still too long onto a new slide.

const SIZES = [36, 34, 32, 30]; // Pixels, on a slide 720 high.
const SIZES_WHEN_ANSWERED = [...SIZES, 28, 26, 24, 22, 20];
const FIGURE_SCALE = 1.58;
const BLOCKS = "p, ul, ol, li, div.math, table, dl, .admonition, .cell_output";

function overflows(body) {
  const isTooWide = (part) => part.scrollWidth > part.clientWidth + 1;
  return body.scrollHeight > body.clientHeight + 1 || [body, ...body.querySelectorAll(".katex-display, pre, table")].some(isTooWide);
}

/** Returns whether the slide fits. */
export function fit(slide) {
  const body = slide.querySelector("article");
  // A check's figure is drawn small and scaled up, as the explorers are.
  const figure = body.querySelector(".quick-figure");
  if (figure) figure.style.scale = Math.min(FIGURE_SCALE, body.clientHeight / figure.offsetHeight);
  return (slide.matches(".check") ? SIZES_WHEN_ANSWERED : SIZES).some((size) => {
    body.style.fontSize = `${size}px`;
    return !overflows(body);
  });
}

/** A formula stays with the words that lead to it, and a title with its box. */
function canStartSlide(block) {
  const before = block.previousElementSibling;
  if (!before || before.matches(".admonition-title") || block.closest("li > *, td, th")) return false;
  return !(before.matches("p") && block.matches("div.math, ul, ol, table"));
}

/** The block that shares the content most evenly between as few slides as will hold it. */
function bestBreak(body) {
  const room = body.clientHeight;
  const even = body.scrollHeight / Math.ceil(body.scrollHeight / room);
  const depth = (block) => block.getBoundingClientRect().top - body.getBoundingClientRect().top;
  const blocks = [...body.querySelectorAll(BLOCKS)].filter((block) => canStartSlide(block) && depth(block) < room);
  return blocks.sort((a, b) => Math.abs(depth(a) - even) - Math.abs(depth(b) - even))[0];
}

export function paginate(slide) {
  if (fit(slide) || !slide.matches(".words, .formulas")) return;
  const body = slide.querySelector("article");
  const first = bestBreak(body);
  if (first) {
    const list = first.parentElement;
    const start = list.matches("ol") && list.start + [...list.children].indexOf(first);
    const rest = new Range();
    rest.setStartBefore(first);
    rest.setEnd(body, body.childNodes.length);
    const next = slide.cloneNode(true);
    next.classList.add("continued");
    next.querySelector("article").replaceChildren(rest.extractContents());
    if (start) first.parentElement.start = start;
    slide.after(next);
    paginate(next);
  }
  fit(slide);
}
