// The panel that lists misread utterances, under a tally of the rules behind them.

const MOST_TALLIED = 3; // at first
const MOST_DRIFT = 4; // pixels, within which a press and a release are a click

const quoted = rowsOf(data.quoted);
const isMisread = (said) => said.confidence !== null;
const misreads = quoted.filter(isMisread);
const panel = find("#misreads");
const panelScroller = panel.firstElementChild;

// A click on the backdrop closes the panel. A drag does not, nor the rest of the double click that opened it.
let press = null;
panel.addEventListener("mousedown", (event) => (press = press || event.detail === 1 ? event : null));
panel.addEventListener(
  "click",
  (event) => {
    if (event.detail && !press) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.target === panel && Math.hypot(event.x - press.x, event.y - press.y) <= MOST_DRIFT) panel.close();
  },
  { capture: true },
);

const who = ({ speaker, role }) => (speaker && role !== speaker ? `${speaker} (${role})` : role);
const tagOf = ({ tag, act }) => (tag === null ? [actBadge(null), " from ", actBadge(act)] : actBadge(tag));

function precedingItem(said) {
  const acts = said.given
    ? ["given as ", actBadge(said.act)]
    : ["tagged ", tagOf(said), said.label === null ? ", no label" : [", labelled ", actBadge(said.label)]];
  const verdict =
    said.label !== null && said.act !== said.label ? [" ", html("b", { class: "hurts" }, "misread too")] : null;
  return html(
    "div",
    { class: "preceding" },
    html("p", { dir: "auto" }, said.text.join("")),
    html("p", {}, said.role ? [html("bdi", {}, who(said)), " · "] : null, acts, verdict),
  );
}

function contextOf(misread) {
  const after = misread.preceding === null ? null : `after ${quoted[misread.preceding].act}`;
  return [misread.role && `speaker ${who(misread)}`, after].filter(Boolean);
}

function misreadItem(misread) {
  const { text, label, cues, rival, confidence, preceding, file, line } = misread;
  const detail = (name, ...content) => [html("dt", {}, name), html("dd", {}, content)];
  const cited = cues.map((decider, at) => [at ? ", " : " ", citation(ruleOf.get(decider))]);
  const context = [...contextOf(misread), [file, line].filter(Boolean).join(":")];
  return html(
    "li",
    {},
    preceding === null ? null : precedingItem(quoted[preceding]),
    markedText(text),
    html(
      "dl",
      {},
      detail("tagged", tagOf(misread), cited, ` · confidence ${thousandths(confidence)}`),
      detail("labelled", actBadge(label), rival ? [" ", citation(ruleOf.get(rival)), " matches too"] : null),
      detail(
        "context",
        context.map((each) => html("bdi", { class: "context" }, each)),
      ),
    ),
  );
}

// All that an entry says of its utterance, but for the file's path, which every entry shares.
function searchedText(misread) {
  const cited = misread.cues.map((decider) => ruleOf.get(decider));
  const rulesText = cited.map((rule) => (rule.line ? `line ${rule.line} ${ruleText(rule)}` : "by default"));
  const role = misread.role === misread.speaker ? "" : `speaker ${misread.role}`;
  return [misread.text.join(""), ...rulesText, ...contextOf(misread), role, `:${misread.line ?? ""}`].join("\n");
}

// Its counts narrow the list, by way of its search.
function tallyOf(found, list, most = MOST_TALLIED) {
  const counts = new Map();
  for (const { cues } of found) for (const decider of cues) counts.set(decider, (counts.get(decider) ?? 0) + 1);
  const ranking = [...counts].sort(([, a], [, b]) => b - a);

  function item([decider, count]) {
    const rule = ruleOf.get(decider);
    function narrow() {
      list.search.value = rule.line ? `line ${rule.line}` : "by default";
      list.search.focus();
      list.refresh();
    }
    const heading = html(
      "p",
      {},
      opener(count, "List only these", narrow),
      " ",
      actBadge(rule.act),
      " ",
      citation(rule),
    );
    return html("li", {}, heading, rule.line ? offAdvice(rule) : null);
  }

  function extend() {
    const longer = tallyOf(found, list, 4 * most);
    tally.replaceWith(longer);
    longer.querySelectorAll("li > p > .opens")[most].focus();
  }

  const afterMisreads = found.filter(({ preceding }) => {
    const { act, label = null } = quoted[preceding] ?? {};
    return label !== null && act !== label;
  });
  const tally = html(
    "div",
    { class: "tally" },
    afterMisreads.length
      ? html(
          "p",
          {},
          `${number(afterMisreads.length)} of these ${number(found.length)} follow an utterance that is misread too.`,
        )
      : null,
    html("ol", { class: "advice" }, ranking.slice(0, most).map(item)),
    ranking.length > most
      ? html(
          "button",
          { class: "opens", onclick: extend },
          `${number(ranking.length - most)} more of the rules behind these`,
        )
      : null,
  );
  return tally;
}

function openMisreads(title, isWanted) {
  const [tally, body] = [html("div"), html("ol", { class: "entries" })];
  const list = pagedList({
    rows: misreads.filter(isWanted),
    noun: "utterances",
    pageSize: 50,
    textOf: searchedText,
    body,
    frame: [tally, body],
    draw: misreadItem,
    onFound: (found) => tally.replaceChildren(tallyOf(found, list)),
    onTurn: () => body.scrollIntoView(),
  });
  list.refresh();
  find("#misreads-title").textContent = title;
  find("#misreads-list").replaceChildren(list.element);
  press = null;
  panel.showModal();
  panelScroller.scrollTo(0, 0);
}

const misreadsOpener = (count, title, isWanted) => opener(count, title, () => openMisreads(title, isWanted));
