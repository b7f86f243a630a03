// What a reader finds on arriving: the passage that a link names, or the page as they left it.
import { markWords } from "./marks.js";
import { reveal, targetOf } from "./targets.js";

const FOLDS = "article :is(.admonition > details, details.hide)";

const keyOf = (fold, position) => fold.parentElement.id || position;
const visitKey = () => `svm-book:visit:${location.href}`;

function saveVisit() {
  const open = [...document.querySelectorAll(FOLDS)].flatMap((fold, i) => (fold.open ? [keyOf(fold, i)] : []));
  try {
    sessionStorage.setItem(visitKey(), JSON.stringify({ open, top: scrollY }));
  } catch {
    // Storage is off or full, so Back will find the folds shut.
  }
}

/** The folds and the position that this page had, if the reader has come back to it or reloaded. */
function earlierVisit() {
  if (performance.getEntriesByType("navigation")[0]?.type === "navigate") return null;
  try {
    return JSON.parse(sessionStorage.getItem(visitKey()));
  } catch {
    return null;
  }
}

/** Scroll now, and again as the page grows and the fonts move its text, unless the reader has taken over. */
function settle(scroll, grown) {
  let readerMoved = false;
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(type, () => (readerMoved = true), { once: true, passive: true });
  }
  const scrollAgain = () => readerMoved || scroll();
  const loaded = new Promise((resolve) => addEventListener("load", resolve));
  scroll();
  grown.then(scrollAgain);
  Promise.all([grown, loaded]).then(() => document.fonts.ready).then(scrollAgain);
}

/** Returns a function that scrolls to it. */
function showTarget(target, words) {
  reveal(target);
  const mark = markWords(target, words);
  if (mark) reveal(mark);
  return () => {
    target.scrollIntoView();
    // In a long section, the words matter more than the heading.
    if (mark?.getBoundingClientRect().bottom > 0.85 * innerHeight) mark.scrollIntoView({ block: "center" });
  };
}

export function arrive(grown) {
  const address = new URL(location.href);
  const words = address.searchParams.getAll("highlight");
  if (words.length) {
    // Links copied from this page should not carry the search with them.
    address.searchParams.delete("highlight");
    history.replaceState(history.state, "", address);
  }
  const visit = earlierVisit();
  const target = targetOf(location.hash);
  if (visit) {
    document.querySelectorAll(FOLDS).forEach((fold, i) => (fold.open = visit.open.includes(keyOf(fold, i))));
    settle(() => scrollTo(0, visit.top), grown);
  } else if (target) settle(showTarget(target, words), grown);
  addEventListener("pagehide", saveVisit);
}

export function revealOnLinks() {
  function open(hash) {
    const target = targetOf(hash);
    if (target) reveal(target);
  }
  addEventListener("hashchange", () => open(location.hash));
  // Before the browser scrolls, and also when the address is that of the link already.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']");
    if (link && !event.defaultPrevented) open(link.hash);
  });
}
