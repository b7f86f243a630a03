// A figure that fills the screen or a slide. It is laid out small and scaled up, so its type grows with it.

// The widths to lay it out at, and the main plot's share of each. The first pair that fits gives the largest type.
const WIDTHS = [720, 780, 850, 960, 1060, 1180];
const SHARES = [62, 56, 50, 44];
const LAYOUTS = WIDTHS.flatMap((width) => SHARES.map((share) => [width, share]));
// The sentence may grow by a line when a slider moves.
const SPARE_LINE = 20;
const LANDSCAPE = 1.2;
const EDGE = 0.03;

export class Stage {
  constructor(element, root, redraw) {
    Object.assign(this, { element, root, redraw });
    const check = () => requestAnimationFrame(() => this.#makeRoom());
    new ResizeObserver(check).observe(root);
    root.addEventListener("pointerup", check);
  }

  // A long sentence can outgrow the layout. The new one waits until nothing is held, or that would slide from under the pointer.
  #makeRoom() {
    if (!this.root.matches(".svm-wide:not(:active)")) return;
    if (this.root.getBoundingClientRect().bottom > this.element.getBoundingClientRect().bottom) this.fit();
  }

  get isOn() {
    return this.element.classList.contains("svm-stage");
  }

  get isFullScreen() {
    return this.element.classList.contains("svm-full-screen");
  }

  turn(on) {
    this.element.classList.toggle("svm-stage", on);
    this.fit();
  }

  // An iPhone has no full screen for this, and a frame may forbid it. The figure then fills the window.
  async setFullScreen(on) {
    if (on === this.isFullScreen) return;
    if (on) this.wasOn = this.isOn;
    this.element.classList.toggle("svm-full-screen", on);
    this.turn(on || this.wasOn);
    if (on) await this.element.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement === this.element) await document.exitFullscreen();
  }

  fit() {
    const { clientWidth: across, clientHeight: down } = this.element;
    const isWide = this.isOn && across > LANDSCAPE * down;
    const { style, classList } = this.root;
    classList.toggle("svm-wide", isWide);
    style.width = style.transform = "";
    if (!isWide) return this.redraw();
    const edge = this.isFullScreen ? EDGE * down : 0; // A slide has margins of its own.
    for (const [width, share] of LAYOUTS) {
      const scale = (across - 2 * edge) / width;
      style.width = `${width}px`;
      style.setProperty("--svm-main-share", `${share}%`);
      this.redraw();
      const spare = down - 2 * edge - scale * (this.root.offsetHeight + SPARE_LINE);
      style.transform = `translate(${edge}px, ${edge + Math.max(spare / 3, 0)}px) scale(${scale})`;
      if (spare >= 0) break;
    }
  }
}
