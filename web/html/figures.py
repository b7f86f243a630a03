"""Turn each stored explorer into a still picture and, on the web, the data that makes it live."""

import hashlib
import html
import json
import shutil
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from svmlib.explorers import frames, registry
from web.html.markup import json_script, raw_html
from web.html.outputs import explorer
from web.html.pictures import printed_picture, themed_pictures

FOLDER = "figures"


def cached(app: Sphinx, name: str, make: Callable[[], bytes]) -> Path:
    """A file that is made once for each version of the sources, so that rebuilds are quick."""
    folder = Path(app.doctreedir, "explorers", Path(app.config.svm_assets).name)
    if not folder.exists():
        shutil.rmtree(folder.parent, ignore_errors=True)
        folder.mkdir(parents=True)
    if not (folder / name).exists():
        (folder / "unfinished").write_bytes(make())
        (folder / "unfinished").rename(folder / name)
    return folder / name


def still_of(app: Sphinx, spec: dict[str, Any], name: str) -> tuple[bytes, str]:
    """The picture, in the format that its name asks for, and its description."""
    from svmlib.explorers import still  # Importing matplotlib would slow every other page's build.

    file = cached(app, name, lambda: still.picture(spec, Path(name).suffix[1:]))
    return file.read_bytes(), still.alt_text(spec)


def host(spec: dict[str, Any], data: dict[str, Any], still: str, attributes: str = "") -> str:
    """The element that a script brings to life. Until then, it shows `still`."""
    return (
        f'<div class="explorer-host" data-kind="{html.escape(spec["kind"])}"{attributes}><figure>'
        f"{still}<figcaption><p>{html.escape(registry.caption(spec['kind']))} "
        "With JavaScript on, this figure is live.</p></figcaption></figure>"
        f"{json_script(spec | data)}</div>"
    )


def for_web(app: Sphinx, spec: dict[str, Any], name: str, page: str, own_page: str) -> nodes.Node:
    light, description = still_of(app, spec, f"{name}.svg")
    precomputed = cached(app, f"{name}.json", lambda: json.dumps(frames.precompute(spec)).encode())
    data = json.loads(precomputed.read_bytes()) | {"page": own_page}
    here, alone = (
        themed_pictures(app, at, description, light, stands_in=True)
        for at in (page, f"{FOLDER}/{own_page}")
    )
    write_alone(app, own_page, host(spec, data, alone, " data-alone"), page)
    return raw_html(host(spec, data, here))


def write_alone(app: Sphinx, name: str, figure: str, source: str) -> None:
    """A page with nothing but the figure, to share or to embed. It links to the page `source`."""
    context = {"figure": figure, "source": source, "book": app.config.html_title}
    markup = app.builder.templates.render("figure.html", context | app.config.html_context)
    path = Path(app.outdir, FOLDER, f"{name}.html")
    path.parent.mkdir(exist_ok=True)
    path.write_text(markup, encoding="utf-8")


def write_each_kind(app: Sphinx, error: Exception | None) -> None:
    """A reader's cell can make an explorer of any kind, and its links open on these pages."""
    if error or app.builder.format != "html":
        return

    def opening(kind: str) -> bytes:
        spec = getattr(registry.model(kind), kind)().spec
        figure = host(spec, {"scene": registry.scene(kind, spec["state"])}, "", " data-alone")
        return figure.encode()

    for kind in registry.kinds():
        figure = cached(app, f"{kind}.html", partial(opening, kind)).read_text(encoding="utf-8")
        write_alone(app, kind, figure, app.config.root_doc)


def for_print(app: Sphinx, spec: dict[str, Any], name: str) -> nodes.Node:
    image = printed_picture(app, f"{name}.pdf", still_of(app, spec, f"{name}.pdf")[0])
    # The text speaks of the numbers and the sentence under the figure, so paper needs them too.
    scene = registry.scene(*registry.unpack(spec))
    numbers = "; ".join(f"{r['label'].rstrip(' =')} = {r['value']}" for r in scene["readouts"])
    words = [registry.caption(spec["kind"]), scene["sentence"], numbers and f"({numbers})"]
    caption = nodes.emphasis("", " ".join(words).strip())
    return nodes.container("", image, nodes.paragraph("", "", caption))


def draw_explorers(app: Sphinx, tree: nodes.document, page: str) -> None:
    seen: Counter[str] = Counter()
    for node in list(tree.findall(explorer)):
        spec = json.loads(node["spec"])
        name = f"explorer-{hashlib.sha256(node['spec'].encode()).hexdigest()[:12]}"
        if app.builder.format != "html":
            node.replace_self(for_print(app, spec, name))
            continue
        seen[spec["kind"]] += 1
        own_page = f"{Path(page).name}-{spec['kind']}-{seen[spec['kind']]}"
        node.replace_self(for_web(app, spec, name, page, own_page))


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", draw_explorers)
    app.connect("build-finished", write_each_kind)
