// Gets the scene for the newest state: from the precomputed frames if it must, or else from Python.

// An overtaken answer this fresh is still drawn, or nothing would move during a drag.
export const FRESH_MILLISECONDS = 250;
// A draft is completed once the reader has been still for this long.
const PAUSE_MILLISECONDS = 150;

export class Answers {
  #solving = false;
  #wanted = null;
  #asked = 0;
  #drawn = 0;
  #pauseTimer;

  constructor({ solve, frames, ready = () => true }, store, onScene, onFailure) {
    Object.assign(this, { solve, frames, ready, store, onScene, onFailure });
  }

  // Until Python is ready, a slider stops only where there is a frame.
  usable(control) {
    const axis = this.frames?.axes.find(({ key }) => key === control.key);
    return axis && control.type === "slider" && !this.ready() ? { ...control, values: axis.values } : control;
  }

  request() {
    const frame = this.ready() ? undefined : this.#frame();
    if (frame) {
      this.forget();
      this.onScene(frame, true);
      return;
    }
    this.#ask(true);
  }

  // By default this waits long enough for the view that asked for the draft, if it is still open.
  completeDraft(scene, wait = 10 * PAUSE_MILLISECONDS) {
    if (scene.draft) this.#pauseTimer = setTimeout(() => this.#ask(false), wait);
  }

  #ask(hurried) {
    clearTimeout(this.#pauseTimer);
    this.#asked += 1;
    this.#wanted = { state: this.store.state, hurried };
    if (!this.#solving) this.#solveNewest();
  }

  // Ignore every answer that is still on its way.
  forget() {
    clearTimeout(this.#pauseTimer);
    this.#drawn = this.#asked += 1;
    this.#wanted = null;
  }

  #frame() {
    if (!this.frames) return undefined;
    const { axes, scenes } = this.frames;
    if (this.store.changedKeys().some((key) => !axes.some((axis) => axis.key === key))) return undefined;
    let index = 0;
    for (const { key, values } of axes) {
      const at = values.indexOf(this.store.state[key]);
      if (at < 0) return undefined;
      index = index * values.length + at;
    }
    return scenes[index];
  }

  async #solveNewest() {
    this.#solving = true;
    while (this.#wanted) {
      const [{ state, hurried }, number, started] = [this.#wanted, this.#asked, performance.now()];
      this.#wanted = null;
      try {
        const scene = await this.solve(state, hurried);
        const newest = number === this.#asked;
        if (number > this.#drawn && (newest || this.#isClose(state, scene, started))) {
          this.#drawn = number;
          if (newest && hurried) this.completeDraft(scene, PAUSE_MILLISECONDS);
          this.onScene(scene, newest);
        }
      } catch (error) {
        if (number === this.#asked) this.onFailure(error);
      }
    }
    this.#solving = false;
  }

  #isClose(state, scene, started) {
    const fresh = performance.now() - started < FRESH_MILLISECONDS;
    const sameData = state.points?.length === this.store.state.points?.length;
    return fresh && sameData && !Object.keys(scene.update ?? {}).length;
  }
}
