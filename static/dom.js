// Building and updating the page. Strings only ever become text nodes, so no markup can come in with them.

const SVG = new Set(["svg", "path", "circle", "title"]);

export const byId = (id) => document.getElementById(id);

const nodes = (children) =>
  children
    .flat(Infinity)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : document.createTextNode(child)));

/** el("li.done", {title: "..."}, "text", child). The attributes may be left out, and falsy children are. */
export function el(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = SVG.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  node.classList.add(...classes.filter((name) => /^[\w-]+$/.test(name)));
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (name === "style") node.style.cssText = value;
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...nodes(children));
  return node;
}

/** Make a node's children like these, changing only what differs, so that focus, selection and scroll survive. */
export function morph(parent, ...children) {
  const wanted = nodes(children);
  wanted.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (old.nodeType !== Node.TEXT_NODE) update(old, node);
    else if (old.data !== node.data) old.data = node.data;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function update(old, node) {
  for (const name of new Set([...old.getAttributeNames(), ...node.getAttributeNames()])) {
    const value = node.getAttribute(name);
    if (name === "open" || old.getAttribute(name) === value) continue; // the reader opens and closes details
    if (name === "style") old.style.cssText = node.style.cssText;
    else if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  old.onclick = node.onclick;
  morph(old, ...node.childNodes);
}
