// What the reader has tried, as their browser keeps it. Only this module knows the format.
//
// Each question has one entry, `{title, attempts}`. An attempt is `{time, right, link}`, with the
// time in milliseconds and the link relative to the book's top folder. Attempts are never edited,
// so two devices' lists merge by their union.
import { BOOK } from "../dom.js";
import { keysFrom, recall, remember } from "../storage.js";

const FORMAT = 1;
// One host can serve several books, which then share its storage.
const PREFIX = `progress:${FORMAT}:${BOOK.pathname}#`;
const MOST_ATTEMPTS = 50;

const isLink = (link) => typeof link === "string" && /^chapters\/[\w-]+\.html([?#].*)?$/.test(link);
const isAttempt = (attempt) =>
  Number.isFinite(new Date(attempt?.time).getTime()) &&
  typeof attempt.time === "number" &&
  typeof attempt.right === "boolean" &&
  isLink(attempt.link);

export const isEntry = (entry) =>
  typeof entry?.id === "string" &&
  typeof entry.title === "string" &&
  Array.isArray(entry.attempts) &&
  entry.attempts.every(isAttempt);

/** The question's entry, with its attempts from the oldest to the newest. */
export function read(id) {
  try {
    const entry = { ...JSON.parse(recall(PREFIX + id)), id };
    if (isEntry(entry)) return entry;
  } catch {
    // A damaged entry counts as none.
  }
  return { id, title: "", attempts: [] };
}

export const all = () =>
  keysFrom(PREFIX)
    .map((key) => read(key.slice(PREFIX.length)))
    .filter(({ attempts }) => attempts.length);

/** Add an entry's attempts to those stored. Returns whether that was stored. */
export function merge({ id, title, attempts }) {
  const stored = read(id);
  const byContent = [...stored.attempts, ...attempts].map(({ time, right, link }) => [
    `${time} ${right} ${link}`,
    { time, right, link },
  ]);
  const union = [...new Map(byContent).values()].sort((a, b) => a.time - b.time);
  const entry = { title: stored.title || title, attempts: union.slice(-MOST_ATTEMPTS) };
  return remember(PREFIX + id, JSON.stringify(entry));
}

/**
 * Note the reader's first answer to a question. `address` is a URL that asks it again.
 * Returns whether that was stored.
 */
export function record({ id, title, address }, right) {
  const { pathname, hash } = new URL(address, location.href);
  // Many hosts also serve a page without its ".html".
  const link = `${pathname.slice(BOOK.pathname.length).replace(/\.html$/, "")}.html${hash}`;
  // An attempt from a device whose clock runs ahead must not stay the newest.
  const time = Math.max(Date.now(), (read(id).attempts.at(-1)?.time ?? 0) + 1);
  return isLink(link) && merge({ id, title, attempts: [{ time, right, link }] });
}

export function clear() {
  for (const key of keysFrom(PREFIX)) remember(key, null);
}
