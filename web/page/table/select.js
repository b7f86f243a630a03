// From a table and the reader's choices to labelled points, with an account of the other rows.
import { counted } from "../counted.js";
import { evidenceFor, isAmbiguous, isNumber, toNumber } from "./numbers.js";
import { MOST_CLASSES, TableError, holdsNumbers, isMissing } from "./read.js";

/** The negative class that stands for every class but the positive one. No label is empty. */
export const THE_REST = "";

const LABEL_NAME = /^(label|class|target|outcome|species|diagnosis|result|y)$/i;
const isIdentifier = ({ name, isNamed, at }, table) =>
  /(^|[\s_])id$|^(index|unnamed: 0)$/i.test(name) || (!isNamed && at === 0 && Boolean(table.headerRow));
// A link takes names of up to 100 characters, and an axis has room for fewer.
const shortened = (text) => ([...text].length > 40 ? `${[...text].slice(0, 39).join("")}…` : text);
const quoted = (text) => `“${shortened(text)}”`;

// With either mark, so that changing it never takes a chosen column away.
export const numericColumns = ({ columns }) =>
  columns.filter(({ cells }) => [".", ","].some((mark) => holdsNumbers(cells.slice(0, 5000), mark)));
export const labelColumns = ({ columns }) => columns.filter(({ classes }) => classes.length);

/** The two largest classes. The later in order is the positive one, as everywhere in the book. */
export function firstClasses({ classes }) {
  const [negative, positive] = classes.slice(0, 2).map(([name]) => name).sort(new Intl.Collator("en", { numeric: true }).compare);
  return { negative, positive };
}

export function firstChoices(table) {
  const numeric = numericColumns(table);
  const possible = labelColumns(table).filter((column) => numeric.filter((other) => other !== column).length >= 2);
  if (!possible.length) {
    throw new TableError(`Beside two columns of numbers, the table needs a column of labels, with 2 to ${MOST_CLASSES} different values.`);
  }
  const repeating = possible.filter(({ classes }) => classes[1][1] > 1);
  const label =
    repeating.find(({ name }) => LABEL_NAME.test(name)) ??
    repeating.findLast((column) => !numeric.includes(column)) ??
    possible.reduce((fewest, column) => (column.classes.length <= fewest.classes.length ? column : fewest));
  const others = numeric.filter((column) => column !== label);
  const [across, up] = others.toSorted((a, b) => isIdentifier(a, table) - isIdentifier(b, table));
  return { across: across.at, up: up.at, label: label.at, ...firstClasses(label), mark: table.mark };
}

/** `leftOut` maps each reason to its rows' numbers. */
export function selectPoints(table, choices, capacity) {
  const { negative, positive, mark } = choices;
  const [across, up, label] = [choices.across, choices.up, choices.label].map((at) => table.columns[at]);
  if (new Set([across, up, label]).size < 3) throw new TableError("Choose three different columns.");
  if (negative === positive) throw new TableError("Choose two different classes.");

  function faultOf({ cells }, row) {
    if (cells.slice(table.columns.length).some(Boolean)) return ["more cells than the table has columns"];
    const name = label.cells[row];
    if (isMissing(name)) return [`no value for ${quoted(label.name)}`];
    if (name !== positive && name !== negative && negative !== THE_REST) return ["in another class", name];
    for (const column of [across, up]) {
      const cell = column.cells[row];
      if (isMissing(cell)) return [`no value for ${quoted(column.name)}`];
      if (!isNumber(cell, mark)) return [`${quoted(column.name)} is not a number`, cell];
    }
    return null;
  }

  const [usable, leftOut] = [[], new Map()];
  table.rows.forEach((row, at) => {
    const [reason, example] = faultOf(row, at) ?? [];
    if (!reason) return usable.push(at);
    if (!leftOut.has(reason)) leftOut.set(reason, { words: example ? `${reason}, such as ${quoted(example)}` : reason, numbers: [] });
    leftOut.get(reason).numbers.push(row.number);
  });
  const points = sample(usable, capacity).map((row) => [
    toNumber(across.cells[row], mark),
    toNumber(up.cells[row], mark),
    label.cells[row] === positive ? 1 : -1,
  ]);
  return {
    points,
    names: [negative === THE_REST ? "the rest" : negative, positive].map(shortened),
    axisNames: [across.name, up.name].map(shortened),
    summary: summaryOf(table, points.length, usable.length),
    notes: [...[...leftOut.values()].map(describeLeftOut), ...doubts([across, up], mark), ...misspellings(label)],
  };
}

// The same rows every time, so that a change of settings is not also a change of data.
function sample(rows, size) {
  let [seed, wanted] = [20270101, size];
  return rows.filter((_, at) => {
    seed = (seed * 48271) % 2147483647; // Park and Miller's generator
    const isTaken = (seed / 2147483647) * (rows.length - at) < wanted;
    if (isTaken) wanted -= 1;
    return isTaken;
  });
}

function summaryOf({ rows, headerRow, skipped }, used, usable) {
  const use =
    used < usable
      ? `Using a random sample of ${counted(used, "row")}, from ${counted(usable, "usable row")}.`
      : `Using ${used.toLocaleString("en")} of ${counted(rows.length, "row")}.`;
  const names = headerRow ? `Row ${headerRow} names the columns.` : "No row names the columns.";
  return `${use} ${names}${skipped ? ` Skipped ${counted(skipped, "row")} of titles at the top.` : ""}`;
}

function describeLeftOut({ words, numbers }) {
  const more = numbers.length > 10 ? ` and ${(numbers.length - 10).toLocaleString("en")} more` : "";
  return `Left out ${counted(numbers.length, "row")} (${numbers.slice(0, 10).join(", ")}${more}): ${words}.`;
}

// Where nothing in a column settles its decimal mark, say how it was read.
function doubts(columns, mark) {
  return columns.flatMap(({ name, cells }) => {
    const preview = cells.slice(0, 5000);
    const example = preview.find(isAmbiguous);
    if (!example || evidenceFor(mark, preview)) return [];
    return [`In ${quoted(name)}, ${quoted(example)} is read as ${toNumber(example, mark)}. If that is wrong, change the decimal mark.`];
  });
}

// "Yes" and "yes." are probably one class, but "AA" and "Aa" may well be two.
function misspellings({ classes }) {
  const names = classes.map(([name]) => name);
  const plain = names.map((name) => name.normalize("NFKC").toLowerCase().replace(/\.0*$/, ""));
  return names.flatMap((name, at) => {
    const first = plain.indexOf(plain[at]);
    return first === at ? [] : [`${quoted(name)} and ${quoted(names[first])} count as different classes. If they are one, spell them alike.`];
  });
}
