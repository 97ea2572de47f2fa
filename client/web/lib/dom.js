// Building elements. Strings always become text nodes, so nobody's words turn into markup.

const shown = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(element, children) {
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...shown(children));
  return element;
}

/** `h("a.button", {href}, "Play")`. The attributes are optional; empty children are skipped. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  return build(element, children);
}

export const svg = (tag, ...children) => build(document.createElementNS("http://www.w3.org/2000/svg", tag), children);

export const fill = (parent, ...children) => parent.replaceChildren(...shown(children));

/** Like `fill`, but keeps the nodes that are the same, so a live update takes away no focus or click. */
export function patch(parent, ...children) {
  const fresh = [...h("div", children).childNodes];
  fresh.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(node);
    else if (old.isEqualNode(node)) return;
    else if (node.children && node.tagName !== "BUTTON" && old.cloneNode().isEqualNode(node.cloneNode())) {
      patch(old, [...node.childNodes]);
    } else old.replaceWith(node);
  });
  while (parent.childNodes.length > fresh.length) parent.lastChild.remove();
}
