// Sharing and embedding a figure, opening a shared state, and keeping the reader's changes through Back and reload.
import { button, html } from "./dom.js";
import { LinkError, checkState, decodeLink, encodeLink, isShareLink } from "./link.js";
import { differences } from "./store.js";

const FRAME_HEIGHT = 820;

export class Sharing {
  button = button("Share", () => this.#share("link"));
  embedButton = button("Embed in a page", () => this.#share("code"));
  field = html("input", { class: "svm-link", readonly: "", hidden: "", "aria-label": "Link to this figure" });
  #link = "";
  #warnedOf;
  #opensLinks = false;
  #resumes = false;

  // `address` is the page on which this figure stands alone.
  constructor(store, capacity, tell, address) {
    Object.assign(this, { store, capacity, tell, address });
  }

  // A figure `resumes` if a new visit to the page would find it, unlike one that a cell has just made.
  listen(signal, opensLinks, resumes) {
    [this.#opensLinks, this.#resumes] = [opensLinks, resumes];
    this.field.classList.toggle("svm-opens-links", opensLinks);
    addEventListener("hashchange", () => this.#open(), { signal });
    addEventListener("pagehide", () => this.#save(), { signal });
    document.addEventListener("visibilitychange", () => this.#save(), { signal });
    if (!resumes) return;
    const isReturn = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
    if (isShareLink(location.hash) && this.#isFirstInPage()) this.#open(isReturn);
    else if (isReturn) this.#restore();
  }

  async #share(form) {
    const { upload } = this.store.state;
    if (upload && upload !== this.#warnedOf) {
      this.#warnedOf = upload;
      this.tell(
        "The link would hold your table's data: these two columns, the labels and their names. " +
          "Anyone who gets the link can read them. Press the same button again to make it.",
      );
      return;
    }
    const opensHere = form === "link" && this.#opensLinks && this.#resumes;
    const page = opensHere || !this.address ? location.href : this.address;
    const url = new URL(await encodeLink(this.store.state), page).href;
    const text = form === "link" ? url : this.#frameAround(url);
    Object.assign(this.field, { value: text, hidden: false });
    this.field.select();
    try {
      await navigator.clipboard.writeText(text);
      this.tell(`The ${form} is copied. It holds the points and every setting.`);
    } catch {
      this.tell(`Copy this ${form}. It holds the points and every setting.`);
    }
  }

  #frameAround(src) {
    const size = { width: "100%", height: FRAME_HEIGHT };
    const title = "An interactive figure from Support Vector Machines";
    return html("iframe", { src, title, ...size, allow: "fullscreen; clipboard-write", style: "border: 0" }).outerHTML;
  }

  // A link holds a whole state, so whichever figure made it, the page's first one shows it.
  #isFirstInPage() {
    return document.querySelector(".svm-opens-links") === this.field;
  }

  async #open(isReturn = true) {
    const link = location.hash;
    if (!isShareLink(link) || link === this.#link || !this.#isFirstInPage()) return;
    try {
      const state = await decodeLink(link, this.store.opening, this.capacity);
      if (this.#link) this.#save();
      this.#link = link;
      this.store.edit(differences(state, this.store.state));
      if (isReturn) this.#restore();
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      this.tell(error.message);
    }
    if (window === top) this.field.closest(".svm-explorer").scrollIntoView({ block: "nearest" });
  }

  // The reader's changes last as long as the tab. The first figure keeps what they made of each link,
  // and under "" their latest state.
  #workKey(link) {
    return `svm-book:figure:1:${this.#isFirstInPage() ? location.pathname + link : this.address}`;
  }

  #save() {
    if (!this.#isFirstInPage() && !(this.#resumes && this.address)) return;
    try {
      for (const link of [this.#link, ""]) sessionStorage.setItem(this.#workKey(link), JSON.stringify(this.store.state));
    } catch {
      // Storage is switched off or full. The figure itself still works.
    }
  }

  #restore() {
    let state;
    try {
      state = checkState(JSON.parse(sessionStorage.getItem(this.#workKey(this.#link))), this.store.opening, this.capacity);
    } catch {
      return; // Nothing was kept.
    }
    const changes = differences(state, this.store.state);
    if (!Object.keys(changes).length) return;
    this.store.edit(changes);
    this.tell("This is the figure as you left it. Undo takes back your changes.");
  }
}
