// Every utterance in its act's colour, with filters that the rest of the summary can set.

const MOST_OPTIONS = 500; // in a filter's menu; the tables reach the rest
const HUES = [250, 55, 150, 330, 95, 200, 20, 290];
const SHADES = [
  [0.68, 0.14],
  [0.84, 0.1],
  [0.52, 0.11],
]; // lightness and chroma; each round of hues takes the next

const said = rowsOf(data.said);
const ruleOf = new Map(rowsOf(data.rules).map((rule) => [rule.line, rule]));
const groups = Object.fromEntries(Object.entries(data.groups).map(([field, columns]) => [field, rowsOf(columns)]));
const actNames = data.acts.map(({ name }) => name);
const placeOfAct = new Map(actNames.filter(Boolean).map((act, place) => [act, place]));

const latest = new Map();
for (const each of said) {
  each.after = each.opens ? null : latest.get(each.dialogue);
  latest.set(each.dialogue, each.act);
}

function colourOf(act) {
  if (!placeOfAct.has(act)) return "var(--neutral)";
  const round = Math.floor(placeOfAct.get(act) / HUES.length);
  const hue = HUES[placeOfAct.get(act) % HUES.length] + 20 * Math.floor(round / SHADES.length);
  return `oklch(${SHADES[round % SHADES.length].join(" ")} ${hue})`;
}

const colouredAct = (act) => html("bdi", { class: "act coloured", "--colour": colourOf(act) }, tagName(act));
const isDefault = ({ cues }) => cues?.length === 0;

function clock(seconds) {
  const twoDigits = (count) => String(Math.floor(count)).padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${twoDigits((seconds / 60) % 60)}:${twoDigits(seconds % 60)}`;
}

// A menu of the values that a field may be asked to have.
function filter(field, names, nameOf) {
  const menu = html(
    "select",
    { "aria-label": field, onchange: () => transcript.refresh() },
    html("option", {}, `Any ${field}`),
  );
  const options = [undefined];

  function placeOf(name) {
    if (!options.includes(name)) {
      options.push(name);
      menu.append(html("option", {}, nameOf(name)));
    }
    return options.indexOf(name);
  }

  names.slice(0, MOST_OPTIONS).forEach(placeOf);
  menu.hidden = names.length < 2;
  return {
    field,
    menu,
    chosen: () => options[menu.selectedIndex],
    choose: (name) => (menu.selectedIndex = placeOf(name)),
  };
}

const filters = [
  filter("act", actNames, tagName),
  ...["speaker", "role", "dialogue"].map((field) =>
    filter(
      field,
      groups[field].map(({ name }) => name),
      speakerName,
    ),
  ),
];
const onlyDefaults = html("input", { type: "checkbox", onchange: () => transcript.refresh() });
const pairChip = html("button", {
  class: "plain",
  hidden: "",
  title: "Drop this filter",
  onclick: () => showUtterances({}),
});
let pairHolds = null; // a cell of the matrix, while that is chosen

function causeOf({ cues }) {
  if (!cues?.length) return html("small", {}, cues ? "by default" : "given");
  const cited = cues.map((line, at) => [at ? ", " : "", citation({ ...ruleOf.get(line), numbers: "" })]);
  return html("small", { title: cues.map((line) => ruleText(ruleOf.get(line))).join("\n") }, cited);
}

function saidItem(each, at, shown) {
  const isNewDialogue = groups.dialogue.length > 1 && shown[at - 1]?.dialogue !== each.dialogue;
  const time = each.start === null ? null : html("small", {}, ` ${clock(each.start)}`);
  const context = html("button", { class: "opens", onclick: () => showInContext(each) }, "in context");
  const parts = [
    html("p", { class: "who" }, html("bdi", {}, each.speaker), time),
    markedText(each.text),
    html("p", { class: "why" }, colouredAct(each.act), " ", causeOf(each), isNarrowed ? [" ", context] : null),
  ];
  return html(
    "li",
    { "--colour": colourOf(each.act), tabindex: -1 },
    isNewDialogue ? html("h3", {}, html("bdi", {}, speakerName(each.dialogue))) : null,
    html("div", { class: "said" }, parts),
  );
}

let isNarrowed = false;
const transcriptBody = html("ol", { class: "entries" });
const transcript = pagedList({
  rows: said,
  noun: "utterances",
  pageSize: 100,
  textOf: ({ text }) => text.join(""),
  body: transcriptBody,
  draw: saidItem,
  wanted() {
    const choices = filters.map(({ field, chosen }) => [field, chosen()]).filter(([, name]) => name !== undefined);
    const tests = choices.map(
      ([field, name]) =>
        (each) =>
          each[field] === name,
    );
    if (onlyDefaults.checked) tests.push(isDefault);
    if (pairHolds) tests.push(({ after, act }) => after !== null && pairHolds(after, act));
    return (each) => tests.every((test) => test(each));
  },
  onFound: (found) => (isNarrowed = found.length < said.length),
  onTurn: () => transcriptBody.scrollIntoView(),
});

// Sets the filters that `choice` names, and clears the others.
function setFilters({ defaults = false, pair, ...choice }) {
  for (const { field, choose } of filters) choose(choice[field]);
  onlyDefaults.checked = defaults;
  pairHolds = pair?.holds;
  pairChip.hidden = !pair;
  pairChip.textContent = `${pair?.title} ✕`;
  transcript.search.value = "";
  transcript.refresh();
}

function showUtterances(choice) {
  setFilters(choice);
  find("#transcript").focus({ preventScroll: true });
  find("#transcript").scrollIntoView();
}

function showInContext(each) {
  setFilters({ dialogue: each.dialogue });
  const item = transcript.reveal(each);
  item.focus({ preventScroll: true });
  item.scrollIntoView({ block: "center" });
}

function transcriptElements() {
  transcript.refresh();
  const menus = filters.map(({ menu }) => menu);
  return [
    html("div", { class: "filters" }, menus, html("label", {}, onlyDefaults, " Only defaults"), pairChip),
    transcript.element,
  ];
}
