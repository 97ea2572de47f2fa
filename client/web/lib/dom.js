// Building elements, and redrawing them. Strings always become text nodes, so nobody's words turn into markup.

/**
 * What `h` was told for an element. A redraw changes only what it is told differently, and so leaves alone what the
 * player or a script has done since: an opened `details`, a busy button, a message put into an empty paragraph.
 * @typedef {object} Plan
 * @property {Map<string, string>} attributes
 * @property {Record<string, (event: Event) => unknown>} handlers
 * @property {boolean} isEmpty
 */

/** @type {WeakMap<Node, Plan>} */
const plans = new WeakMap();
/** Nodes that were on the page and have been given to `h` again. They are put back as they are. */
const reused = new WeakSet();

/** @param {any[]} children @returns {Array<Node | string>} */
const shown = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** @param {Element} element */
const attributesOf = (element) => new Map([...element.attributes].map(({ name, value }) => [name, value]));

/** @param {Event} event */
const dispatch = (event) => plans.get(/** @type {Node} */ (event.currentTarget))?.handlers[event.type]?.(event);

/** @template {HTMLElement | SVGElement} E @param {E} element @param {any[]} children */
function build(element, children) {
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  /** @type {Plan["handlers"]} */
  const handlers = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) handlers[name.slice(2)] = value;
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  for (const type of Object.keys(handlers)) element.addEventListener(type, dispatch);
  const nodes = shown(children);
  for (const node of nodes) if (node instanceof Node && node.isConnected) reused.add(node);
  element.append(...nodes);
  plans.set(element, { attributes: attributesOf(element), handlers, isEmpty: !nodes.length });
  return element;
}

/**
 * `h("a.button", {href}, "Play")`. The attributes are optional; empty children are skipped.
 * @param {string} selector @param {...any} children @returns {any}
 */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  if (tag === "bdi") element.translate = false; // it holds a name
  return build(element, children);
}

/** @param {string} tag @param {...any} children */
export const svg = (tag, ...children) => build(document.createElementNS("http://www.w3.org/2000/svg", tag), children);

/** @param {Element} parent @param {...any} children */
export const fill = (parent, ...children) => parent.replaceChildren(...shown(children));

/**
 * Like `fill`, but changes the nodes that are there, so it takes away no focus, typed text or scroll. They get the new
 * nodes' `on…` handlers, which should therefore reach elements through their event. `data-key` tells siblings apart.
 * @param {Element} parent @param {...any} children
 */
export const patch = (parent, ...children) => patchChildren(parent, h("div", children));

/** A button with other words is another button, so a press never lands on something that the player hasn't read.
 * @param {Node} node */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const planned = plans.get(node)?.attributes ?? attributesOf(node);
  const key = planned.get("data-key") ?? planned.get("name") ?? planned.get("href") ?? planned.get("value");
  return [node.nodeName, planned.get("class")?.split(" ")[0], key ?? (node.nodeName === "BUTTON" && node.textContent)].join();
}

/** @param {Element} parent @param {Element} model */
function patchChildren(parent, model) {
  /** @type {Record<string, ChildNode[]>} */
  const candidates = {};
  for (const node of parent.childNodes) (candidates[identity(node)] ??= []).push(node);
  const wanted = [...model.childNodes].map((fresh) => {
    const old = reused.delete(fresh) ? undefined : candidates[identity(fresh)]?.shift();
    return old ? patchNode(old, fresh) : fresh;
  });
  const kept = new Set(wanted);
  for (const node of [...parent.childNodes]) if (!kept.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    // Moving the focused node would blur it, so the others move around it.
    if (node === next || (node.parentNode === parent && node.contains(document.activeElement))) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {ChildNode} old @param {ChildNode} fresh @returns {ChildNode} the one to show */
function patchNode(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  const [before, plan] = [plans.get(old), plans.get(fresh)];
  if (!before || !plan) return old.isEqualNode(fresh) ? old : fresh;
  const attributes = attributesOf(fresh);
  for (const name of before.attributes.keys()) if (!attributes.has(name)) old.removeAttribute(name);
  for (const [name, value] of attributes) {
    if (value === before.attributes.get(name)) continue;
    // The page's security policy forbids setting `style` as an attribute.
    if (name === "style") /** @type {HTMLElement} */ (old).style.cssText = value;
    else old.setAttribute(name, value);
  }
  for (const type of Object.keys(plan.handlers)) old.addEventListener(type, dispatch);
  const isEmpty = !fresh.hasChildNodes();
  if (!isEmpty || !before.isEmpty) patchChildren(old, fresh);
  plans.set(old, { attributes, handlers: plan.handlers, isEmpty });
  return old;
}
