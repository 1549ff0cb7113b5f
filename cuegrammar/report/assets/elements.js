// Builds elements. Children that are strings become text nodes, so users' text is never read as mark-up.

const find = (selector) => document.querySelector(selector);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child != null));
  return node;
}

const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(find("svg").namespaceURI, tag), attributes, children);

function withShare(node, share) {
  node.style.setProperty("--share", share);
  return node;
}

const number = new Intl.NumberFormat("en").format;
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const tagName = (act) => act ?? "(abstained)";
const actBadge = (act) => html("bdi", { class: "act" }, tagName(act));
