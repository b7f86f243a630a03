"""The book as something to read: on any screen, with or without a mouse or JavaScript."""

from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urldefrag, urljoin, urlsplit
from urllib.request import url2pathname

import pytest
import yaml
from playwright.sync_api import expect

from tests.web.page.book import OVERFLOW, PAGES, pages_with
from tools.static_host import BUILT_BOOK
from web.bundle.node import ROOT

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}
COLOUR_RULES = ("color-contrast", "link-in-text-block")
# MathML is never seen, so it has no colour to check, yet those rules would measure each element.
FLATTEN_MATHML = """() => {
  for (const math of document.querySelectorAll("math")) math.replaceChildren(math.textContent);
}"""


def test_every_page_of_the_contents_is_built():
    contents = yaml.safe_load((ROOT / "_toc.yml").read_text(encoding="utf-8"))
    files = [page["file"] for part in contents["parts"] for page in part["chapters"]]
    assert sorted(Path(file).stem for file in [contents["root"], *files]) == PAGES


class Attributes(HTMLParser):
    """A page's ids and addresses. Building its tree would take several times as long."""

    def __init__(self, path):
        super().__init__()
        self.ids, self.addresses = set(), []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            if name == "id":
                self.ids.add(value)
            elif name in ("href", "src"):
                self.addresses.append(value)


def test_internal_links_and_anchors_resolve():
    pages = {
        path.resolve(): Attributes(path)
        for path in [BUILT_BOOK / "search.html", *BUILT_BOOK.glob("chapters/*.html")]
    }
    assert all(page.addresses for page in pages.values())
    broken = []
    for path, page in pages.items():
        for address in page.addresses:
            url, anchor = urldefrag(urljoin(path.as_uri(), address))
            if urlsplit(url).scheme != "file":
                continue
            target = Path(url2pathname(urlsplit(url).path))
            # A fragment with "=" in it is an explorer's share link.
            is_anchor = anchor and "=" not in anchor
            if not target.exists() or (is_anchor and unquote(anchor) not in pages[target].ids):
                broken.append(f"{path.name}: {address}")
    assert broken == []


@pytest.mark.parametrize("name", PAGES)
def test_page_is_accessible_and_fits_a_phone(new_reader, host, name):
    reader = new_reader(viewport=PHONE, color_scheme="light")
    page = reader.open(name)
    reader.unfold()
    assert page.evaluate(OVERFLOW) == 0
    page.set_viewport_size(DESKTOP)
    assert page.evaluate(OVERFLOW) == 0

    page.set_viewport_size(PHONE)
    reader.hollow_formulas()
    assert reader.serious_faults(but=COLOUR_RULES) == []
    page.evaluate(FLATTEN_MATHML)
    assert reader.serious_faults(*COLOUR_RULES) == []
    page.set_viewport_size(DESKTOP)
    page.locator(".masthead").get_by_role("button", name="Dark theme").click()
    assert reader.serious_faults(*COLOUR_RULES, "link-name") == []
    assert [path for path in host.requests if "python/" in path or "editor" in path] == []


@pytest.mark.parametrize("name", pages_with("explorer-host"))
def test_without_javascript_everything_can_be_read(new_reader, name):
    page = new_reader(java_script_enabled=False).open(name)
    for picture in page.locator(".explorer-host img:visible").all():
        picture.scroll_into_view_if_needed()
        assert picture.get_attribute("alt")
        expect(picture).not_to_have_js_property("naturalWidth", 0)
    assert page.locator(".math:not(:has(.katex))").count() == 0
    assert page.locator("button:visible, input:visible").count() == 0
    for fold in page.locator("div.solution > details").all()[:1]:
        expect(fold.locator("> section")).to_be_hidden()
        fold.locator("> summary").press("Enter")
        expect(fold.locator("> section")).to_be_visible()


def test_the_site_opens_on_the_front_page_and_a_phone_reaches_the_contents(new_reader, host):
    page = new_reader(java_script_enabled=False, viewport=PHONE).page
    page.goto(host.url)
    page.wait_for_url("**/chapters/index.html")
    page.get_by_role("button", name="Contents").press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".section-number").first).to_have_text("1.")


def test_the_chosen_theme_lasts(reader):
    page = reader.open("index")
    page.get_by_role("button", name="Dark theme").click()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
