// Brings the Practise page or the mock exam to life. On any other page it does nothing.
import { loadScript } from "../dom.js";
import * as python from "../python.js";
import { Exam } from "./exam.js";
import { Practice } from "./practice.js";

const WARM_UP = { call: "problems", job: "question", arguments: ["maximum_margin", 0] };

export async function enlivenProblems() {
  const host = document.querySelector(".problems-host");
  if (!host) return;
  const data = JSON.parse(host.querySelector("script").textContent);
  const markdown = await loadScript("markdown.js");
  if (!markdown) {
    host.textContent =
      location.protocol === "file:"
        ? "New problems need a web server, such as make serve's. The worked examples need none."
        : "The script for new problems did not arrive. Reload the page to try again.";
    return;
  }
  let warming;
  // Python is of no use here until it has imported the generators, so that is part of loading it.
  const warmUp = () => (warming ??= python.submit({ request: WARM_UP }).then(() => (host.dataset.ready = "")));
  for (const intent of ["pointerdown", "focusin"]) host.addEventListener(intent, warmUp);
  new { practice: Practice, exam: Exam }[host.dataset.mode](host, data, markdown);
}
