// The progress page: the overview, and the buttons that export, import and clear.
import { counted } from "../counted.js";
import { button, element } from "../dom.js";
import * as savedExam from "../problems/saved-exam.js";
import * as code from "../saved-code.js";
import { remember } from "../storage.js";
import * as attempts from "./attempts.js";
import { describeExam, overview } from "./overview.js";
import { exported, importFrom } from "./transfer.js";

const ABOUT_TRANSFER =
  "Export writes your answers, your mock exam and your saved code to one file. Import that file in another browser to add " +
  "them to what is there. Where both have code for the same cell, the newer goes in the editor and the other is kept under it.";
const NO_STORAGE = "This browser is not letting the book store anything, so your answers and code will not be kept.";

function download() {
  const href = URL.createObjectURL(new Blob([exported()], { type: "application/json" }));
  element("a", { href, download: `svm-progress-${new Date().toISOString().slice(0, 10)}.json` }).click();
}

function offerExam(rival, report) {
  const replace = () => {
    if (!confirm("Delete this browser's mock exam, and use the file's? Export first if you may want it back.")) return;
    report(savedExam.write(rival) ? "The file's mock exam is now this browser's." : "The browser's storage is full. Nothing has changed.");
  };
  return [
    ` This browser keeps its own mock exam (${describeExam(savedExam.read())}). The file's is different (${describeExam(rival)}).`,
    element("span", { className: "quick-tools" }, button("Use the file's exam", replace)),
  ];
}

async function upload(file, report) {
  const outcome = await importFrom(file).catch((error) => ({ error }));
  const { error, questions, cells, refused, taken, rival } = outcome;
  if (error) return report(`${file.name} was not imported. ${error.message} Nothing has changed.`);
  if (refused) return report(`The browser's storage is full or off, so ${counted(refused, "item")} could not be added. Keep the file.`);
  const words = `Imported ${counted(questions, "question")}${taken ? ", the mock exam" : ""} and the code of ${counted(cells, "cell")}.`;
  report(words, ...(rival ? offerExam(rival, report) : []));
}

function tools(redraw) {
  const status = element("p", { role: "status" });
  const report = (...words) => {
    status.replaceChildren(...words);
    redraw();
  };
  const chooser = element("input", { type: "file", accept: ".json,application/json", hidden: true });
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files;
    chooser.value = ""; // Or choosing the same file again would do nothing.
    if (file) await upload(file, report);
  });
  const eraser = (label, what, erase) =>
    button(label, () => {
      if (!confirm(`Delete ${what} from this browser? This cannot be undone, so export first if you may want it back.`)) return;
      erase();
      report(`Deleted ${what}.`);
    });
  const buttons = [
    button("Export", download),
    button("Import", () => chooser.click()),
    eraser("Clear answers", "the record of your answers and your mock exam", () => {
      attempts.clear();
      savedExam.write(null);
    }),
    eraser("Clear saved code", "all your saved code", code.clear),
  ];
  return element(
    "section",
    { id: "transfer" },
    element("h2", {}, "Export, import and clear"),
    element("p", {}, ABOUT_TRANSFER),
    element("div", { className: "quick-tools" }, ...buttons, chooser),
    status,
  );
}

export function showProgress() {
  const host = document.querySelector("#reader-progress");
  if (!host) return;
  const pages = JSON.parse(host.querySelector("script").textContent);
  const body = element("div");
  function redraw() {
    const fresh = element("div", {}, ...overview(pages));
    // Coming back to the tab must not take the focus from a link.
    if (!fresh.isEqualNode(body)) body.replaceChildren(...fresh.children);
  }
  host.replaceChildren(body, tools(redraw));
  if (!(remember("probe", "1") && remember("probe", null))) host.prepend(element("p", { role: "alert" }, NO_STORAGE));
  code.watch(redraw);
}
