// Sharing and embedding a figure, opening a shared state, and keeping the reader's changes through Back and reload.
import { button, html } from "./dom.js";
import { LinkError, checkState, decodeLink, encodeLink, isShareLink } from "./link.js";
import { differences } from "./store.js";

const FRAME_HEIGHT = 820;

// What the reader made of each link lasts as long as the tab. "" holds their latest state.
const workKey = (link) => `svm-book:figure:1:${location.pathname}${link}`;

export class Sharing {
  button = button("Share", () => this.#share("link"));
  embedButton = button("Embed in a page", () => this.#share("code"));
  field = html("input", { class: "svm-link", readonly: "", hidden: "", "aria-label": "Link to this figure" });
  #link = "";
  #warnedOf;
  // Whether a new visit to this page would find the figure, and so could open its link.
  #isInPage = false;

  // `address` is the page on which this figure stands alone.
  constructor(store, capacity, tell, address) {
    Object.assign(this, { store, capacity, tell, address });
  }

  // A figure that a cell has just made shows that cell's points, so it does not `resume`.
  listen(signal, resume) {
    this.#isInPage = resume || !this.address;
    this.field.classList.add("svm-opens-links");
    addEventListener("hashchange", () => this.#open(), { signal });
    addEventListener("pagehide", () => this.#save(), { signal });
    document.addEventListener("visibilitychange", () => this.#save(), { signal });
    if (!resume) return;
    const isReturn = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
    if (isShareLink(location.hash)) this.#open(isReturn);
    else if (isReturn && this.#isFirstInPage()) this.#restore();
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
    const page = form === "link" && this.#isInPage ? location.href : this.address;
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

  #save() {
    if (!this.#isFirstInPage()) return;
    try {
      for (const link of [this.#link, ""]) sessionStorage.setItem(workKey(link), JSON.stringify(this.store.state));
    } catch {
      // Storage is switched off or full. The figure itself still works.
    }
  }

  #restore() {
    let state;
    try {
      state = checkState(JSON.parse(sessionStorage.getItem(workKey(this.#link))), this.store.opening, this.capacity);
    } catch {
      return; // Nothing was kept.
    }
    const changes = differences(state, this.store.state);
    if (!Object.keys(changes).length) return;
    this.store.edit(changes);
    this.tell("This is the figure as you left it. Undo takes back your changes.");
  }
}
