// The anywidget host: the kernel solves, and answers through the `_answer` trait.
import { mount } from "./explorer.js";
import { differences } from "./store.js";

export default {
  render({ model, el }) {
    let waiting = null;
    const solve = (state, hurried) =>
      new Promise((resolve) => {
        waiting = { ticket: String(Math.random()), sent: state, resolve };
        model.send({ ticket: waiting.ticket, state: JSON.stringify(state), hurried });
      });

    function onAnswer() {
      const { ticket, state, scene } = JSON.parse(model.get("_answer"));
      if (!waiting) return explorer.show(state, scene);
      // Our own request reaches the kernel later than whatever this answers, and overrules it.
      if (ticket !== waiting.ticket) return;
      const { sent, resolve } = waiting;
      waiting = null;
      // The reader's observers may have changed the state, as the model itself may.
      resolve({ ...scene, update: differences(state, sent) });
    }

    const { state, scene } = JSON.parse(model.get("_answer"));
    const explorer = mount(el, { state, scene, solve });
    // JupyterLab takes arrows and letters for its shortcuts, unless the focused element itself objects.
    el.addEventListener("focusin", ({ target }) => target.setAttribute("data-lm-suppress-shortcuts", "true"));
    model.on("change:_answer", onAnswer);
    return () => {
      model.off("change:_answer", onAnswer);
      explorer.destroy();
    };
  },
};
