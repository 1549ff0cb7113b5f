// The rules of the report: what each won, what switching it off would do, and the command for that.

const MOST_EDITS = 3;

const rules = rowsOf(data.rules);
const deciderOf = (rule) => rule.line ?? rule.act; // a default has no line
const ruleOf = new Map(rules.map((rule) => [deciderOf(rule), rule]));
const gainOf = (rule) => (rule.line ? rule.fixes - rule.breaks : null);
const scoredCount = data.curve[0].tagged;
const rightCount = data.confusions.reduce((sum, { label, tag, count }) => sum + (label === tag ? count : 0), 0);

const shellWord = (text) => (/^[\w.-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

// It names the rule by its text, which outlasts other edits, unless that has characters that are not safe to paste.
function offCommand({ line, act, pattern, conditions }) {
  const words = [act, ruleText({ pattern, conditions })];
  const isPlain = !/[\p{C}\p{Zl}\p{Zp}]/u.test(words.join(""));
  const naming = isPlain ? [...(act.startsWith("-") ? ["--"] : []), ...words.map(shellWord)] : ["--line", line];
  return ["cuegrammar edit off", data.file, ...naming].join(" ");
}

function copyButton(rule) {
  async function onclick({ target }) {
    try {
      await navigator.clipboard.writeText(offCommand(rule));
      target.textContent = "Copied";
      target.onblur = () => (target.textContent = "Copy");
    } catch {
      prompt("Copy this command:", offCommand(rule)); // a page that is served without HTTPS has no clipboard
    }
  }
  return html("button", { class: "plain", title: offCommand(rule), onclick }, "Copy");
}

// What switching a rule off would do to the whole corpus, and how.
function offAdvice(rule) {
  const [before, after] = [rightCount, rightCount + gainOf(rule)].map((right) => percent(right / scoredCount));
  const verdict = gainOf(rule) > 0 ? "helps" : gainOf(rule) < 0 ? "hurts" : "gains nothing";
  const effect = `: fixes ${number(rule.fixes)}, breaks ${number(rule.breaks)}; accuracy ${before} → ${after}`;
  const test = rule.test ? `. The test on line ${rule.test} would fail` : "";
  return [
    html("p", { class: "effect" }, "Switching it off ", html("b", { class: verdict }, verdict), effect, test),
    html("p", { class: "command" }, html("code", {}, offCommand(rule)), copyButton(rule)),
  ];
}

const errorsOpener = (rule) =>
  misreadsOpener(
    rule.errors,
    rule.line ? `Errors of line ${rule.line}` : `Errors of the default ${rule.act}`,
    ({ winners, act, label }) => act !== label && winners.includes(deciderOf(rule)),
  );

function editsList() {
  const helpful = rules.filter((rule) => gainOf(rule) > 0 && !rule.test).sort((a, b) => gainOf(b) - gainOf(a));
  if (!helpful.length) return html("p", {}, "No rule can be switched off to any gain.");
  const errors = (rule) => [" · wrong in ", errorsOpener(rule), ` of ${number(rule.right + rule.errors)}`];
  const item = (rule) =>
    html(
      "li",
      {},
      html("p", {}, actBadge(rule.act), " ", citation(rule), rule.errors ? errors(rule) : null),
      offAdvice(rule),
    );
  return html("ol", { class: "advice" }, helpful.slice(0, MOST_EDITS).map(item));
}

function rulesTable() {
  const figure = (name, value, text = number) => ({
    name,
    value,
    cell: (rule) => (value(rule) === null ? "" : text(value(rule))),
  });
  const isVote = data.strategy === "vote";
  const columns = [
    { ...figure("Line", (rule) => rule.line, String), rising: true },
    actColumn("Act", ({ act }) => act),
    {
      name: "Rule",
      isText: true,
      wide: true,
      value: ruleText,
      cell: (rule) => html("code", {}, ruleText(rule), rule.comment ? html("small", {}, ` ${rule.comment}`) : null),
    },
    isVote
      ? figure(
          "Weight",
          (rule) => rule.weight,
          (weight) => `+${hundredths(weight / 100)}`,
        )
      : figure(
          "Predictivity",
          (rule) => rule.line && (rule.predictivity ?? 2),
          (value) => (value > 1 ? "pinned" : thousandths(value)),
        ),
    figure("Wins", (rule) => rule.wins),
    isVote && figure("Tips", (rule) => rule.tips),
    data.minConfidence && figure("Withheld", (rule) => rule.withheld),
    { name: "Errors", value: (rule) => rule.errors, cell: errorsOpener },
    shareColumn("Right", ({ right, errors }) => (right + errors ? right / (right + errors) : null)),
    figure("Fixes", (rule) => rule.fixes),
    figure("Breaks", (rule) => rule.breaks),
    {
      name: "Switch off",
      value: gainOf,
      cell: (rule) => (rule.line ? [`${gainOf(rule) > 0 ? "+" : ""}${number(gainOf(rule))} `, copyButton(rule)] : ""),
    },
  ];
  const textOf = (rule) => `${rule.line ? `line ${rule.line}` : ""}\n${rule.act} ${ruleText(rule)} ${rule.comment}`;
  return sortableTable({
    rows: rules,
    noun: "rules",
    pageSize: 20,
    textOf,
    sortBy: "Errors",
    columns: columns.filter(Boolean),
  });
}
