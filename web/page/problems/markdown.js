// A problem's Markdown and TeX as HTML. It is bundled apart, for the two pages that need it.
import katex from "katex";
import { Marked } from "marked";

// The markup is that of web/html/maths.py, so that the same styles apply.
const CHUNK = '<span class="katex-base">';
const typeset = (tex, displayMode) => katex.renderToString(tex, { displayMode, strict: false });

const displayed = {
  name: "displayed",
  level: "block",
  tokenizer(source) {
    const match = /^\$\$([^$]+)\$\$\n*/.exec(source);
    return match ? { type: "displayed", raw: match[0], tex: match[1] } : undefined;
  },
  renderer: ({ tex }) => `<div class="math">${typeset(tex, true)}</div>`,
};

const inline = {
  name: "inline",
  level: "inline",
  start: (source) => source.indexOf("$"),
  tokenizer(source) {
    const match = /^\$([^$]+)\$([,.;:?)]*)/.exec(source);
    return match ? { type: "inline", raw: match[0], tex: match[1], after: match[2] } : undefined;
  },
  renderer({ tex, after }) {
    const formula = typeset(tex, false).replaceAll(`</span>${CHUNK}`, `</span><wbr>${CHUNK}`);
    return `<span class="math">${formula}${after}</span>`;
  },
};

// An exam may come from an imported file, so HTML, links and images are left as the text that they are.
const UNREAD = ["html", "tag", "link", "reflink", "autolink", "url", "def"];
const tokenizer = Object.fromEntries(UNREAD.map((name) => [name, () => undefined]));
const marked = new Marked({ extensions: [displayed, inline], tokenizer });

export const blocks = (text) => marked.parse(text);
export const line = (text) => marked.parseInline(text);
