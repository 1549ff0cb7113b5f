// The report's matrix and tables of scores, and the drawing of the page.

// `selection` gives a row's title and its test for misread utterances.
const misreadsColumn = (name, value, selection) => ({
  name,
  value,
  cell: (row) => misreadsOpener(value(row), ...selection(row)),
});

const confusionTitle = (label, tag) => `Labelled ${label}, tagged ${tag}`;

const confusionMatrix = () =>
  matrix({
    acts: data.acts.map(({ act }) => act),
    pairs: data.confusions.map(({ label, tag, count }) => ({ row: label, column: tag, count })),
    corner: { row: "labelled", column: "tagged" },
    hue: "wrong",
    isRight: ({ row, column }) => row === column,
    titleOf: confusionTitle,
    open: (title, holds) => openMisreads(title, ({ label, tag }) => holds(label, tag)),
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
      misreadsColumn(
        "Utterances",
        (pair) => pair.count,
        ({ label, tag }) => [
          confusionTitle(label, tagName(tag)),
          (misread) => misread.label === label && misread.tag === tag,
        ],
      ),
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
      { ...actColumn("Act", ({ act }) => act), wide: true },
      { name: "Utterances", value: (act) => act.support },
      shareColumn("Precision", (act) => (act.predicted ? act.precision : null)),
      shareColumn("Recall", (act) => (act.support ? act.recall : null)),
      shareColumn("F", (act) => act.f1),
      misreadsColumn(
        "Missed",
        (act) => act.support - right(act),
        ({ act }) => [`Labelled ${act}, tagged otherwise`, (misread) => misread.label === act],
      ),
      misreadsColumn(
        "False",
        (act) => act.predicted - right(act),
        ({ act }) => [`Tagged ${act}, labelled otherwise`, (misread) => misread.tag === act],
      ),
    ],
  });
}

const rolesTable = () =>
  sortableTable({
    rows: data.roles,
    noun: "roles",
    pageSize: 10,
    short: true,
    textOf: ({ role }) => role,
    sortBy: "Utterances",
    columns: [
      {
        name: "Role",
        isText: true,
        wide: true,
        value: ({ role }) => role,
        cell: ({ role }) => html("bdi", {}, speakerName(role)),
      },
      { name: "Utterances", value: (role) => role.utterances },
      shareColumn("Accuracy", (role) => role.accuracy),
      shareColumn("Baseline", (role) => role.majority),
      { name: "Kappa", value: ({ kappa }) => kappa, cell: ({ kappa }) => (kappa === null ? "" : thousandths(kappa)) },
      shareColumn("Macro-F", (role) => role.macro_f1),
      misreadsColumn(
        "Misread",
        (role) => Math.round(role.utterances * (1 - role.accuracy)),
        ({ role }) => [
          `Misread utterances of ${speakerName(role)}`,
          (misread) => (misread.role ?? "").toLowerCase() === role.toLowerCase(),
        ],
      ),
    ],
  });

find("#edits").append(editsList());
find("#matrix .beside").append(confusionMatrix(), html("div", { id: "pairs" }, pairsTable().element));
find("#acts").append(actsTable().element);
find("#roles")?.append(rolesTable().element);
find("#rules").append(rulesTable().element);
showCurve();
