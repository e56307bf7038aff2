// Builds and updates elements. A string is only ever a text node or an attribute's value.

/**
 * What an element can hold. Lists are flattened; `null`, `undefined` and `false` show nothing.
 * @typedef {Node | string | number | null | undefined | false | Children} Child
 */
/** @typedef {{ readonly length: number, readonly [index: number]: Child }} Children */

/**
 * An element's attributes. A name that starts with "on" takes a listener, and `class` adds a class
 * or a list of them to the selector's. `null` and `undefined` leave an attribute out, as does
 * `false` outside ARIA.
 * @typedef {{ [name: string]: unknown }} Attributes
 */

/**
 * The element that a selector builds: "button.primary" gives an HTMLButtonElement.
 * @template {string} Selector
 * @typedef {Selector extends `${infer Tag}.${string}`
 *   ? Tag extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag] : HTMLElement
 *   : Selector extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Selector] : HTMLElement
 * } ElementOf
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, Attributes>} */
const handlers = new WeakMap();

/**
 * Builds an element: h("button.primary", {onclick, disabled: false}, "Save").
 * The attributes may be left out.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {Attributes | Child} [first]
 * @param {...Child} children
 */
export function h(selector, first, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = fill(document.createElement(tag), classes, first, children);
  return /** @type {ElementOf<Selector>} */ (element);
}

/**
 * Builds an SVG element, as `h` builds an HTML one.
 * @param {string} selector
 * @param {Attributes | Child} [first]
 * @param {...Child} children
 */
export function svg(selector, first, ...children) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS(SVG, tag), classes, first, children);
}

/** @type {(value: Attributes | Child) => value is Attributes} */
const isAttributes = (value) => value?.constructor === Object;

/**
 * @template {Element} Built
 * @param {Built} element
 * @param {string[]} classes
 * @param {Attributes | Child} first
 * @param {Child[]} children
 */
function fill(element, classes, first, children) {
  const attributes = /** @type {Attributes} */ (isAttributes(first) ? first : {});
  /** @type {Attributes | undefined} */
  let listeners;
  for (const name in attributes) {
    const value = attributes[name];
    if (name.startsWith("on")) listeners = { ...listeners, [name]: value };
    else if (value == null) continue;
    else if (name === "class") classes.push(...[value].flat().filter(Boolean).map(String));
    else if (name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  if (classes.length) element.setAttribute("class", classes.join(" "));
  if (listeners) listen(element, listeners);
  for (const node of nodes(isAttributes(first) ? children : [first, children])) {
    element.appendChild(node);
  }
  return element;
}

/** @type {(child: Child, found?: Node[]) => Node[]} */
function nodes(child, found = []) {
  if (Array.isArray(child)) for (const each of child) nodes(each, found);
  else if (child instanceof Node) found.push(child);
  else if (child != null && child !== false) found.push(document.createTextNode(String(child)));
  return found;
}

/** @type {(element: Element, listeners?: Attributes) => void} */
function listen(element, listeners = {}) {
  for (const name in handlers.get(element)) Reflect.set(element, name, null);
  handlers.set(element, listeners);
  Object.assign(element, listeners);
}

/**
 * Makes `parent` hold `children`, keeping the elements that are there already: replacing a button
 * during a live update would lose its focus, and a tap that is under way. Elements with different
 * `data-key`s are never taken for each other.
 * @param {Element} parent
 * @param {...Child} children
 */
export function render(parent, ...children) {
  const wanted = nodes(children);
  let present = parent.firstChild;
  const kinds = wanted.map(kindOf);
  for (const [index, node] of wanted.entries()) {
    // Where the node that is present is wanted next, if it is wanted at all.
    let place = -1;
    while (present) {
      place = kinds.indexOf(kindOf(present), index);
      if (place >= 0) break;
      present = removeAndStep(present);
    }
    if (present && place === index) {
      update(present, node);
      present = present.nextSibling;
    } else {
      parent.insertBefore(node, present);
    }
  }
  while (present) present = removeAndStep(present);
}

/** @param {ChildNode} node */
function removeAndStep(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

/** @param {Node} node */
function kindOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${node.getAttribute("class")?.split(" ", 1)} ${node.getAttribute("data-key")}`;
}

/** @type {(present: Node, wanted: Node) => void} */
function update(present, wanted) {
  if (present === wanted) return;
  if (!(present instanceof Element && wanted instanceof Element)) {
    if (present.nodeValue !== wanted.nodeValue) present.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of present.getAttributeNames()) {
    // The reader, not the page, opens a <details>.
    if (!wanted.hasAttribute(name) && name !== "open") present.removeAttribute(name);
  }
  for (const name of wanted.getAttributeNames()) {
    const value = wanted.getAttribute(name) ?? "";
    if (present.getAttribute(name) !== value) present.setAttribute(name, value);
  }
  if (handlers.has(present) || handlers.has(wanted)) listen(present, handlers.get(wanted));
  const children = [];
  for (let child = wanted.firstChild; child; child = child.nextSibling) children.push(child);
  render(present, children);
}

export const page = /** @type {HTMLElement} */ (document.getElementById("page"));

/**
 * Says something to a screen reader alone.
 * @param {string} text
 */
export function announce(text) {
  render(/** @type {HTMLElement} */ (document.getElementById("announcer")), text);
}
