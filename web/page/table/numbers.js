// Numbers as people write them: 1,234.5 with a decimal point, or 1.234,5 with a decimal comma.

const pattern = (decimal, thousands) =>
  new RegExp(`^[+-]?(?=${decimal}?\\d)(\\d*|[1-9]\\d{0,2}([${thousands}\\s'’]\\d{3})+)(${decimal}\\d*)?(e[+-]?\\d+)?$`, "i");
const PATTERNS = { ".": pattern("\\.", ","), ",": pattern(",", ".") };
// The solver squares coordinates and adds them up, which must not overflow.
const LARGEST = 1e100;

/** NaN if the text is no number. A currency or per cent sign is a unit, and is dropped. */
export function toNumber(text, mark) {
  const bare = text
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/\s*[$€£¥]\s*|\s*%$/, "")
    .replaceAll("−", "-")
    .replace(/^\((.*)\)$|^(.*)-$/, "-$1$2"); // Accountants write −2 as (2) or 2-.
  if (!PATTERNS[mark].test(bare)) return NaN;
  const value = Number(bare.replace(mark === "." ? /[,\s'’]/g : /[.\s'’]/g, "").replace(",", "."));
  return Math.abs(value) <= LARGEST ? value : NaN;
}

export const isNumber = (text, mark) => !Number.isNaN(toNumber(text, mark));

/** How many of the cells are numbers with this decimal mark, and not with the other. */
export const evidenceFor = (mark, cells) =>
  cells.filter((cell) => isNumber(cell, mark) && !isNumber(cell, mark === "." ? "," : ".")).length;

/** Such as 1,234, which is a different number with each mark. */
export const isAmbiguous = (text) => Math.abs(toNumber(text, ".") - toNumber(text, ",")) > 0;
