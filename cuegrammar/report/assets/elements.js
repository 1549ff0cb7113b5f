// Unpacks the data, and builds elements. Strings become text nodes, so users' text is never read as mark-up.

const find = (selector) => document.querySelector(selector);
const data = JSON.parse(find("#data").textContent);

// The inverse of `by_column` in page.py.
function rowsOf(columns) {
  const named = Object.entries(columns);
  const [, first] = named[0];
  return (first.places ?? first.values).map((_, at) => {
    const row = {};
    for (const [name, { values, places }] of named) row[name] = values[places ? places[at] : at];
    return row;
  });
}

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child != null));
  return node;
}

const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

// Rounds as Python does, and so as the commands do: the number's exact value, with ties to even.
function rounding(places) {
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
  const { format } = new Intl.NumberFormat("en", { ...digits, roundingMode: "halfEven", useGrouping: false });
  return (value) => format(value.toFixed(60));
}

const number = new Intl.NumberFormat("en").format;
const [tenths, hundredths, thousandths] = [1, 2, 3].map(rounding);
const percent = (share) => `${tenths(100 * share)}%`;
const tagName = (act) => act || "(abstained)";
const speakerName = (speaker) => speaker || "(unnamed)";
const actBadge = (act) => html("bdi", { class: "act" }, tagName(act));

// A count that shows the utterances behind it.
const opener = (count, title, onclick) =>
  count ? html("button", { class: "opens", title, onclick }, number(count)) : "0";

// Every second piece is a cue.
const markedText = (pieces) =>
  html(
    "p",
    { class: "utterance", dir: "auto" },
    pieces.map((piece, at) => (at % 2 ? html("mark", {}, piece) : piece)),
  );

const ruleText = ({ pattern, numbers, conditions }) => [pattern, numbers, conditions].filter(Boolean).join(" ");

const citation = (rule) => (rule?.line ? [`line ${rule.line} `, html("code", {}, ruleText(rule))] : ["by default"]);
