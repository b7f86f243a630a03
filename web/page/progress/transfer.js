// The file that carries a reader's attempts, saved code and mock exam to another browser.
import * as exam from "../problems/saved-exam.js";
import * as code from "../saved-code.js";
import * as attempts from "./attempts.js";

const NAME = "svm-book-progress";
const FORMAT = 1;
const MOST_MEGABYTES = 20; // Several times what a browser lets one site store.

export function exported() {
  const work = { progress: attempts.all(), code: code.all(), exam: exam.read() ?? undefined };
  return JSON.stringify({ format: NAME, version: FORMAT, ...work }, null, 1);
}

async function contentOf(file) {
  if (file.size > MOST_MEGABYTES * 1e6) throw new Error(`It is over ${MOST_MEGABYTES} MB, so it is not a progress file.`);
  const text = await file.text();
  let content;
  try {
    content = JSON.parse(text);
  } catch {
    throw new Error("It is not a progress file, or only a part of one.");
  }
  if (content?.format !== NAME) throw new Error("It is not a progress file from this book.");
  if (content.version > FORMAT) throw new Error("It comes from a newer edition of the book. Open it there.");
  const holds = (list, isItem) => Array.isArray(list) && list.every(isItem);
  const isWhole =
    holds(content.progress, attempts.isEntry) && holds(content.code, code.isRecord) && (!content.exam || exam.isExam(content.exam));
  if (content.version !== FORMAT || !isWhole) throw new Error("It is damaged.");
  return content;
}

/**
 * Add a file's work to this browser's. Throws, having changed nothing, if it is unreadable. Resolves to
 * the numbers of its `questions` and `cells`, and of the items that were `refused` by the storage.
 * A browser keeps one exam, so the file's is `taken` only if that loses nothing. If each has work
 * that the other lacks, the file's is the `rival`.
 */
export async function importFrom(file) {
  const content = await contentOf(file);
  const here = exam.read();
  const isNew = !exam.includes(here, content.exam);
  const taken = isNew && exam.includes(content.exam, here);
  // The attempts come last, as they matter least if the storage fills up.
  const stored = [...content.code.map(code.merge), !taken || exam.write(content.exam), ...content.progress.map(attempts.merge)];
  return {
    questions: content.progress.length,
    cells: content.code.length,
    refused: stored.filter((ok) => !ok).length,
    taken,
    rival: isNew && !taken ? content.exam : null,
  };
}
