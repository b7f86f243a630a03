// Sends each keystroke of the marking page to the server in order, and shows what comes back.

const byId = (id) => document.getElementById(id);
const editor = byId("editor");
const fields = [byId("type_mark"), byId("comment")]; // each is named after its action
const [markField, commentField] = fields;
const TOO_SOON = "You began to type before this answer was shown.";
const NO_SERVER = "svm-course mark has stopped. Run it again, and open the new address.";
let shown = { student: history.state ?? "", version: "" };
let queue = Promise.resolve();
let waiting = 0;
let typingIn = null;

function show(reply) {
  shown = reply;
  history.replaceState(reply.student, "");
  const parts = new DOMParser().parseFromString(reply.html, "text/html");
  for (const part of parts.body.children) byId(part.id).replaceChildren(...part.childNodes);
  const isNew = parts.getElementById("answer");
  if (isNew) scrollTo(0, 0);
  for (const field of fields) {
    if (isNew || field !== typingIn) field.value = reply[field.id];
  }
  if (reply.problem || (isNew && typingIn)) refuse(reply.problem || TOO_SOON);
  else if (document.activeElement === markField && !typingIn) markField.select();
}

// The dialog is modal, so that keys which were meant for the old state go nowhere.
function refuse(reason) {
  document.activeElement.blur();
  byId("reason").textContent = reason;
  byId("problem").showModal();
}

async function post([action, ...values]) {
  const body = new URLSearchParams({ action, student: shown.student, version: shown.version });
  for (const value of values) if (value !== undefined) body.append("value", value);
  show(await (await fetch("", { method: "POST", body })).json());
}

// `describe` is called when its turn comes, since a key means what is on the screen by then.
function send(describe) {
  document.body.ariaBusy = ++waiting > 0;
  queue = queue
    .then(() => !byId("problem").open && describe())
    .then((change) => change && post(change))
    .catch(() => refuse(NO_SERVER))
    .finally(() => (document.body.ariaBusy = --waiting > 0));
}

// Text typed before the next answer has arrived must not replace a comment that nobody has seen.
function type({ target: { id, value } }) {
  const { student } = shown;
  send(() => (student === shown.student ? [id, value] : refuse(TOO_SOON)));
}

function press(find) {
  const { action, value = "", text = "", points = "1" } = find().dataset;
  if (action === "names") document.body.classList.toggle("named");
  else if (action === "focus") byId(value).focus();
  else if (action === "edit") {
    [editor.old.value, editor.text.value, editor.points.value] = [value, text, points];
    editor.parentElement.showModal();
    editor.points.select();
  } else send(() => find() && [find().dataset.action, find().dataset.value]);
}

addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-action]");
  button?.blur();
  if (button) press(() => button);
});

addEventListener("keydown", (event) => {
  const { target, key, code } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (document.querySelector("dialog[open]")) return;
  // On some keyboards the digits need Shift, so the key's place counts.
  const name = code.match(/^Digit(\d)$/)?.[1] ?? key.toLowerCase();
  const find = () => document.querySelector(`button[data-key="${CSS.escape(name)}"]`);
  const endsText = key === "Escape" || (key === "Enter" && !event.shiftKey && !event.isComposing);
  if (fields.includes(target) ? !endsText : !find()) return;
  event.preventDefault();
  if (endsText) target.blur();
  else if (!event.repeat) press(find);
});

for (const field of fields) {
  field.addEventListener("input", () => (typingIn = field));
  field.addEventListener("blur", () => (typingIn = null));
}
commentField.addEventListener("input", type);
markField.addEventListener("change", type);
markField.addEventListener("focus", ({ target }) => target.select());
byId("problem").addEventListener("keydown", ({ key }) => key === "Enter" && byId("problem").close());
addEventListener("beforeunload", (event) => {
  if (waiting || typingIn === markField) event.preventDefault();
});

editor.addEventListener("submit", ({ submitter }) => {
  const text = submitter.value === "delete" ? "" : editor.text.value;
  const change = ["edit_item", editor.old.value, text, editor.points.value];
  if (submitter.value !== "cancel") send(() => change);
});

send(() => ["show"]);
