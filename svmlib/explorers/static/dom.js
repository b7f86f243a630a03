// Building blocks for the page. Words only ever enter it as text nodes.

export function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || value === false) node.removeAttribute(name);
    else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
  }
  return node;
}

export function html(tag, attributes = {}, ...children) {
  const node = setAttributes(document.createElement(tag), attributes);
  node.append(...children);
  return node;
}

export function svg(tag, attributes = {}, ...children) {
  const node = setAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  node.append(...children);
  return node;
}

export function button(label, onClick, attributes = {}) {
  const node = html("button", { type: "button", ...attributes }, label);
  node.addEventListener("click", onClick);
  return node;
}

// Unlike `disabled`, this lets a button keep the focus after its last use.
export function setEnabled(node, enabled) {
  setAttributes(node, { "aria-disabled": String(!enabled) });
}

export function setText(node, text) {
  if (node.textContent === text) return;
  if (text && node.childNodes.length === 1 && node.firstChild instanceof Text) node.firstChild.data = text;
  else node.textContent = text;
}

const shownIn = new WeakMap();

// Make an SVG group show these shapes, each a [tag, attributes, words]. Changing a node that is there
// costs the browser much less than styling and laying out a new one.
export function setShapes(group, shapes) {
  const old = shownIn.get(group) ?? [];
  const shown = shapes.map(([tag, attributes, words = ""], at) => {
    const before = old[at]?.tag === tag ? old[at] : { node: svg(tag), attributes: {}, words: "" };
    const { node } = before;
    if (!old[at]) group.append(node);
    else if (old[at] !== before) old[at].node.replaceWith(node);
    for (const name in { ...before.attributes, ...attributes }) {
      if (attributes[name] !== before.attributes[name]) setAttributes(node, { [name]: attributes[name] });
    }
    if (words !== before.words) setText(node, words);
    return { node, tag, attributes, words };
  });
  for (const { node } of old.slice(shapes.length)) node.remove();
  shownIn.set(group, shown);
  return group;
}

const builtFrom = new WeakMap();

// Fill a node with build(), unless it was last built from equal data.
export function rebuild(node, data, build) {
  const signature = JSON.stringify(data);
  if (builtFrom.get(node) === signature) return;
  builtFrom.set(node, signature);
  node.replaceChildren(...build());
}

// Give a node these children, without moving any that stay: moving one would drop its focus.
export function setChildren(node, children) {
  for (const child of [...node.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, at) => {
    if (node.children[at] !== child) node.insertBefore(child, node.children[at] ?? null);
  });
}

export const paint = (colour) => `var(--svm-${colour})`;

// Words need more contrast than marks do.
export const textPaint = (colour) => `color-mix(in srgb, ${paint(colour)} 60%, ${paint("ink")})`;

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export function nearestIndex(values, wanted) {
  const gaps = values.map((value) => Math.abs(value - wanted));
  return gaps.indexOf(Math.min(...gaps));
}
