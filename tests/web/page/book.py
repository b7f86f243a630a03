"""Find the pages of the built book, and drive one as a reader would."""

import re

import nbformat
from playwright.sync_api import expect

from tools.static_host import BUILT_BOOK
from web.bundle.node import MODULES, ROOT

PAGES = sorted(path.stem for path in BUILT_BOOK.glob("chapters/*.html"))
PATIENCE = 60_000  # Milliseconds; only a failing test waits this long.
expect.set_options(timeout=PATIENCE)
# How many pixels too wide the page is, or a section, which would clip what does not fit.
OVERFLOW = """Math.max(...[...document.querySelectorAll("html, article > section > section")].map(
  (part) => part.scrollWidth - part.clientWidth))"""


def pages_with(marker):
    pages = {name: BUILT_BOOK / "chapters" / f"{name}.html" for name in PAGES}
    return [name for name, path in pages.items() if marker in path.read_text(encoding="utf-8")]


def stored_cells(name):
    return nbformat.read(ROOT / "chapters" / f"{name}.ipynb", 4).cells


class Reader:
    """A fresh browser profile that can reach only the book's host, and notes every fault."""

    def __init__(self, browser, host, **options):
        self.host, self.faults = host, []
        self.expected = None  # a pattern of the console errors that a test brings about
        self.context = browser.new_context(**options)
        self.context.set_default_timeout(PATIENCE)
        self.context.route(re.compile(f"^(?!blob:|{re.escape(host.url)})"), self.block)
        self.context.on("console", self.note_console)
        self.context.on("weberror", lambda report: self.faults.append(str(report.error)))
        self.page = self.context.new_page()

    def block(self, route):
        self.faults.append(f"asked for {route.request.url}")
        route.abort()

    def note_console(self, message):
        refused = self.host.refusing and self.host.refusing in message.location["url"]
        expected = self.expected and re.search(self.expected, message.text)
        if message.type == "error" and not refused and not expected:
            self.faults.append(f"{message.text} at {message.location['url']}")

    def open(self, name):
        self.page.goto(f"{self.host.url}chapters/{name}.html")
        return self.page

    def unfold(self):
        self.page.evaluate(
            """async () => {
              for (const fold of document.querySelectorAll("details")) fold.open = true;
              await document.fonts.ready;
              await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
            }"""
        )

    def hollow_formulas(self):
        """Leave a box of the same size where each formula is drawn, and keep its MathML.

        The spans that draw formulas are most of a page, and slow every click, search and audit.
        """
        self.page.evaluate(
            """() => {
              const parts = [...document.querySelectorAll(".katex-html > *")];
              const boxes = parts.map((part) => part.getBoundingClientRect());
              parts.forEach((part, at) => {
                part.replaceChildren();
                part.style.width = `${boxes[at].width}px`;
                part.style.height = `${boxes[at].height}px`;
              });
            }"""
        )

    def serious_faults(self, *rules, within="html", but=()):
        """What axe-core finds serious or critical, by the rules given, or all `but` some."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate((MODULES / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
        return self.page.evaluate(
            """async ([rules, include, but]) => {
              const options = { resultTypes: ["violations"], selectors: false };
              // Each rule has one impact, so these could find nothing serious.
              const mild = axe._audit.rules.filter(({ impact }) => /minor|moderate/.test(impact));
              const off = [...but, ...mild.map(({ id }) => id)];
              if (rules.length) options.runOnly = rules;
              else options.rules = Object.fromEntries(off.map((id) => [id, { enabled: false }]));
              // KaTeX draws each formula in hundreds of spans that have the colour of the text
              // around them and are hidden from screen readers. Its MathML is still checked.
              // Hollow ones are left in, as axe-core compares each node with each exclusion.
              const exclude = [`${include} .katex-html:has(* *)`];
              const { violations } = await axe.run({ include, exclude }, options);
              return violations
                .filter(({ impact }) => impact === "serious" || impact === "critical")
                .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
            }""",
            [list(rules), within, list(but)],
        )


def press(cell, label):
    cell.locator(".cell-tools").get_by_role("button", name=label, exact=True).click()


def wait_until_idle(part):
    # This returns at once, where `expect` would look at ever longer intervals.
    part.evaluate(
        """(part, patience) => new Promise((done, fail) => {
          const look = () => part.ariaBusy === "true" || done(watcher.disconnect());
          const watcher = new MutationObserver(() => setTimeout(look));
          watcher.observe(part, { attributeFilter: ["aria-busy"] });
          setTimeout(fail, patience, new Error("It is still busy."));
          look();
        })""",
        PATIENCE,
    )


def run(cell):
    press(cell, "Run")
    wait_until_idle(cell)


def type_code(cell, source):
    if not cell.locator(".cm-content").count():
        press(cell, "Edit")
    cell.locator(".cm-content").press("ControlOrMeta+a")
    cell.page.keyboard.insert_text(source)


def cell_of(page, name):
    # For a CSS selector, Playwright would search the whole page for shadow trees at each use.
    return page.locator(f"xpath=id('cell-{name}')")


def wait_until_solved(explorer):
    wait_until_idle(explorer)
    expect(explorer).not_to_contain_text("could not be solved")


def drawing(explorer):
    """All that an explorer shows of its results."""
    parts = explorer.locator(".svm-marks, .svm-points, table, .svm-readouts, .svm-sentence")
    return parts.evaluate_all("parts => parts.map(part => part.innerHTML).join()")
