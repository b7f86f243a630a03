"""The marking page, served by the real command to a real browser."""

import base64
import http.client
import json
from contextlib import closing
from urllib.parse import urlencode, urlsplit

import psutil
from playwright.sync_api import expect

from tools.marking_server import marking, press

SCRIPT = "document.title = 'ran'"
SVG = f'<svg xmlns="http://www.w3.org/2000/svg" onload="{SCRIPT}"><script>{SCRIPT}</script></svg>'
MARKUP = f'</pre></textarea><script>{SCRIPT}</script><img src=x onerror="{SCRIPT}">'


def opened(context, address):
    page = context.new_page()
    page.goto(f"{address}questions/convex")
    press(page)
    return page


def test_it_answers_only_its_own_page_on_this_machine(begun):
    with marking(begun.out) as (address, process):
        ours = urlsplit(address)
        listening = [c.laddr for c in psutil.Process(process.pid).net_connections()]
        assert listening == [("127.0.0.1", ours.port)]

        def ask(path, sent=None, **headers):
            with closing(http.client.HTTPConnection(ours.netloc)) as connection:
                body = sent and urlencode({"student": "00101", "version": "", **sent})
                headers["Content-Type"] = "application/x-www-form-urlencoded"
                connection.request("POST" if sent else "GET", path, body, headers)
                reply = connection.getresponse()
                return reply.status, reply.read()

        page, origin = f"{ours.path}questions/convex", f"http://{ours.netloc}"
        version = json.loads(ask(page, {"action": "show"}, Origin=origin)[1])["version"]
        change = {"action": "give_all", "version": version}
        assert ask(page)[0] == ask(page, Host=f"localhost:{ours.port}")[0] == 200
        refused = [
            *map(ask, ["/", "/questions/convex", "//", f"{ours.path[:-2]}/", "/%C3%A9/"]),
            ask("/wrong/questions/convex", change, Origin=origin),
            ask(page, change),
        ]
        for host in ("example.test", f"example.test:{ours.port}", "127.0.0.1"):
            refused += [ask(page, Host=host), ask(page, change, Host=host, Origin=f"http://{host}")]
        for other in ("null", "http://example.test", "http://127.0.0.1", f"{origin}.example.test"):
            refused += [ask(page, Origin=other), ask(page, change, Origin=other)]
        assert {status for status, _ in refused} == {403}
        for place in ("../record.sqlite", "..%2Frecord.sqlite", "none.pdf"):
            assert ask(f"{ours.path}records/submissions/{place}")[0] in (404, 405)
        assert ask(page, {"action": "dance", "version": version}, Origin=origin)[0] == 400
        assert ask(page, {**change, "action": "type_mark", "value": "5"}, Origin=origin)[0] == 409
    assert begun.exported() == {}


def test_students_text_pictures_and_outputs_run_no_script(term, browser):
    picture = f"data:image/svg+xml;base64,{base64.b64encode(SVG.encode()).decode()}"
    text = f"{MARKUP}\n\n[x](javascript:{SCRIPT}) $\\href{{javascript:1}}{{y}}\\text{{{MARKUP}}}$"
    notebook = json.loads(term.work(f"{text}\n\n![]({picture})"))
    bundles = [
        {"text/plain": "<table>", "text/html": MARKUP + MARKUP.replace("<", "&lt;")},
        {"text/plain": MARKUP[1:], "application/javascript": SCRIPT},
        {"image/svg+xml": SVG},
        {"image/png": f'" onerror="{SCRIPT}'},
    ]
    outputs = [{"output_type": "display_data", "data": data} for data in bundles]
    at = next(n for n, c in enumerate(notebook["cells"]) if "javascript" in "".join(c["source"]))
    notebook["cells"].insert(at + 1, {"cell_type": "code", "source": MARKUP, "outputs": outputs})
    name = "<img src=x onerror=alert(1)>"
    files = {f"{name}.{suffix}": SVG for suffix in ("svg", "html", "png", "pdf")}
    term.late(files | {f"{name}.ipynb": json.dumps(notebook)})
    with marking(term.out) as (address, _), browser.new_context() as context:
        page = opened(context, address)
        press(page, "f", "c")
        page.keyboard.insert_text(MARKUP)
        press(page, "Enter")
        term.run("return", term.out)
        links = page.locator("#answer a").evaluate_all("links => links.map(link => link.href)")
        assert len(links) == 5
        for link in links[1:]:
            headers = context.request.get(link).headers
            assert headers["content-type"] in ("image/png", "application/pdf", "text/plain")
            assert headers["content-disposition"] == "attachment"
            assert "sandbox" in headers["content-security-policy"]
        for place in (page.url, links[0], next(term.out.glob("returned/*.html")).as_uri()):
            page.goto(place)
            expect(page.locator("body")).to_contain_text(f"<script>{SCRIPT}</script>")
            assert page.locator("[onerror], [onload], [href^=java], svg, img[src=x]").count() == 0
            assert page.locator("script:not([nonce])").count() == 0
            # Should the escaping ever fail, the policy holds.
            page.evaluate("html => document.body.insertAdjacentHTML('beforeend', html)", MARKUP)
            page.wait_for_function("() => [...document.images].every(image => image.complete)")
            assert page.title() != "ran"


def test_two_tabs_and_a_server_that_is_killed(begun, browser):
    with marking(begun.out) as (address, process), browser.new_context() as context:
        first, second = opened(context, address), opened(context, address)
        mine, theirs = (
            "00101" if "First." in page.inner_text("#answer") else "00102"
            for page in (first, second)
        )
        assert mine != theirs
        assert mine not in first.inner_text("body")
        press(first, "n", "1")
        assert mine in first.inner_text("body")
        press(second, "ArrowRight")
        press(first, "c", *"Why?", "Enter")
        press(second, "f", "f", "Space", "0")
        expect(second.locator("#problem")).to_contain_text("changed elsewhere")
        assert [second.input_value(f) for f in ("#type_mark", "#comment")] == ["2", "Why?"]
        press(second, "Enter", "Space")
        press(second, "m", *"1.5", "Enter", "q")
        expect(second.locator("#progress")).to_contain_text("all marked")
        held = []
        second.route("**/convex", lambda route: held.append(route), times=1)
        for key in ("ArrowLeft", "m", "3"):
            second.keyboard.press(key)
        while not held:
            second.wait_for_timeout(10)
        held[0].continue_()
        expect(second.locator("#problem")).to_contain_text("before this answer was shown")
        press(second, *".5", "Enter")
        second.get_by_label("Edit item 1").click()
        press(second, "Control+a", "1", "Enter")
        expect(second.locator("#items")).to_contain_text("add up to 3, not 4")
        process.kill()
        press(first, "2")
        expect(first.locator("#problem")).to_contain_text("Not saved")
    begun.update()
    found = {s: (row["convex"], row["convex comment"]) for s, row in begun.marks().items()}
    assert found == {mine: ("1", "Why?"), theirs: ("1.5", "Why?"), "00103": ("", "")}
