// Builds and updates elements. A string is only ever a text node or an attribute's value.

const SVG = "http://www.w3.org/2000/svg";
const handlers = new WeakMap();

/** h("button.primary", {onclick, disabled: false}, "Save"). The attributes may be left out. */
export function h(selector, ...rest) {
  return build((tag) => document.createElement(tag), selector, rest);
}

export function svg(selector, ...rest) {
  return build((tag) => document.createElementNS(SVG, tag), selector, rest);
}

function build(create, selector, rest) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag);
  const { class: more, ...attributes } = rest[0]?.constructor === Object ? rest.shift() : {};
  const listeners = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) listeners[name] = value;
    else if (value == null) continue;
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  if (more) classes.push(more);
  if (classes.length) element.setAttribute("class", classes.join(" "));
  listen(element, listeners);
  element.append(...nodes(rest));
  return element;
}

function nodes(children) {
  return children
    .flat(Infinity)
    .filter((child) => child != null && child !== false)
    .map((child) => (child instanceof Node ? child : document.createTextNode(child)));
}

function listen(element, listeners) {
  for (const name in handlers.get(element)) element[name] = null;
  handlers.set(element, listeners);
  Object.assign(element, listeners);
}

/**
 * Makes `parent` hold `children`, keeping the elements that are there already: replacing a button
 * during a live update would lose its focus, and a tap that is under way. Elements with different
 * `data-key`s are never taken for each other.
 */
export function render(parent, ...children) {
  const wanted = nodes(children);
  let present = parent.firstChild;
  for (const [index, node] of wanted.entries()) {
    while (present && !wanted.slice(index).some((later) => alike(present, later))) {
      present = removeAndStep(present);
    }
    if (present && alike(present, node)) {
      update(present, node);
      present = present.nextSibling;
    } else {
      parent.insertBefore(node, present);
    }
  }
  while (present) present = removeAndStep(present);
}

function removeAndStep(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

function alike(a, b) {
  const kind = (node) => `${node.nodeName} ${node.classList?.[0]} ${node.dataset?.key}`;
  return kind(a) === kind(b);
}

function update(present, wanted) {
  if (present === wanted) return;
  if (present.nodeType === Node.TEXT_NODE) {
    if (present.data !== wanted.data) present.data = wanted.data;
    return;
  }
  for (const name of present.getAttributeNames()) {
    // The reader, not the page, opens a <details>.
    if (!wanted.hasAttribute(name) && name !== "open") present.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (present.getAttribute(name) !== value) present.setAttribute(name, value);
  }
  listen(present, handlers.get(wanted));
  render(present, [...wanted.childNodes]);
}

export const page = document.getElementById("page");

/** Says something to a screen reader alone. */
export function announce(text) {
  render(document.getElementById("announcer"), text);
}
