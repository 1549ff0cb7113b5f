// The columns of the three tables, and the drawing of the page.

const actColumn = (name, actOf) => ({
  name,
  isText: true,
  value: (row) => tagName(actOf(row)),
  cell: (row) => actBadge(actOf(row)),
});

const shareColumn = (name, value) => ({
  name,
  value,
  cell: (row) => (value(row) === null ? "" : withShare(html("span", { class: "bar" }, percent(value(row))), value(row))),
});

// `selection` gives a row's title and its test for misread utterances.
const misreadsColumn = (name, value, selection) => ({
  name,
  value,
  cell: (row) => misreadsButton(value(row), ...selection(row)),
});

const pairsTable = () =>
  sortableTable({
    rows: data.confusions.filter(({ label, tag }) => label !== tag),
    noun: "confusions",
    pageSize: 12,
    textOf: ({ label, tag }) => `${label} ${tagName(tag)}`,
    sortBy: "Utterances",
    columns: [
      actColumn("Labelled", (pair) => pair.label),
      actColumn("Tagged", (pair) => pair.tag),
      misreadsColumn("Utterances", (pair) => pair.count, ({ label, tag }) => [
        `Labelled ${label}, tagged ${tagName(tag)}`,
        (misread) => misread.label === label && misread.tag === tag,
      ]),
    ],
  });

function actsTable() {
  const right = (act) => Math.round(act.recall * act.support);
  return sortableTable({
    rows: [...data.acts],
    noun: "acts",
    pageSize: 20,
    textOf: ({ act }) => act,
    sortBy: "Utterances",
    columns: [
      actColumn("Act", ({ act }) => act),
      { name: "Utterances", value: (act) => act.support },
      shareColumn("Precision", (act) => (act.predicted ? act.precision : null)),
      shareColumn("Recall", (act) => (act.support ? act.recall : null)),
      shareColumn("F", (act) => act.f1),
      misreadsColumn("Missed", (act) => act.support - right(act), ({ act }) => [
        `Labelled ${act}, tagged otherwise`,
        (misread) => misread.label === act,
      ]),
      misreadsColumn("False", (act) => act.predicted - right(act), ({ act }) => [
        `Tagged ${act}, labelled otherwise`,
        (misread) => misread.tag === act,
      ]),
    ],
  });
}

function rulesTable() {
  const weight = {
    name: "Weight",
    value: (rule) => rule.weight,
    cell: (rule) => (rule.weight === null ? "" : `+${(rule.weight / 100).toFixed(2)}`),
  };
  return sortableTable({
    rows: rules,
    noun: "rules",
    pageSize: 20,
    textOf: (rule) => `${rule.line ?? ""} ${rule.act} ${rule.cue}`,
    sortBy: "Errors",
    columns: [
      { name: "Line", rising: true, value: (rule) => rule.line, cell: (rule) => rule.line ?? "" },
      actColumn("Act", ({ act }) => act),
      { name: "Rule", isText: true, value: (rule) => rule.cue, cell: (rule) => html("code", {}, rule.cue) },
      {
        name: "Predictivity",
        value: (rule) => (rule.line ? (rule.predictivity ?? Infinity) : null),
        cell: (rule) => (rule.line ? (rule.predictivity?.toFixed(3) ?? "pinned") : ""),
      },
      ...(data.strategy === "vote" ? [weight] : []),
      { name: "Wins", value: (rule) => rule.wins },
      misreadsColumn("Errors", (rule) => rule.errors, ({ decider, line, act }) => [
        line ? `Errors of line ${line}` : `Errors of the default ${act}`,
        (misread) => misread.decider === decider && misread.tag !== null,
      ]),
      shareColumn("Right", (rule) => (rule.wins ? 1 - rule.errors / rule.wins : null)),
    ],
  });
}

showMatrix();
find("#pairs").append(pairsTable());
find("#acts").append(actsTable());
find("#rules").append(rulesTable());
showCurve();
