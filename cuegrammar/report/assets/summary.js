// The summary's charts, and the drawing of the page.

const MOST_COLOURED = 16; // acts in a stacked bar; the others share a grey
const isTimed = data.acts[0].seconds !== null;
const MEASURES = ["utterances", "words", ...(isTimed ? ["time"] : [])]; // in the order of a group's figures for an act

const countColumn = (choiceOf) => ({
  name: "Utterances",
  value: (row) => row.utterances,
  cell: (row) => opener(row.utterances, "Read these utterances", () => showUtterances(choiceOf(row))),
});

const shareColumns = [
  shareColumn("Share", (row) => row.share),
  shareColumn("Words", (row) => row.word_share),
  ...(isTimed ? [shareColumn("Time", (row) => row.time_share)] : []),
];

const actsTable = () =>
  sortableTable({
    rows: [...data.acts],
    noun: "acts",
    pageSize: 20,
    short: true,
    textOf: ({ name }) => tagName(name),
    sortBy: "Utterances",
    columns: [
      { ...actColumn("Act", ({ name }) => name, colouredAct), wide: true },
      countColumn(({ name }) => ({ act: name })),
      ...shareColumns,
      {
        name: "By default",
        value: (row) => row.default,
        cell: (row) =>
          opener(row.default, "Read these utterances", () => showUtterances({ act: row.name, defaults: true })),
      },
    ],
  });

// A table of speakers, roles or dialogues, each with a bar that is divided by act.
function groupChart(field) {
  const coloured = actNames.slice(0, MOST_COLOURED);
  const measure = html(
    "select",
    { onchange: () => table.redraw() },
    MEASURES.map((name) => html("option", {}, name)),
  );

  function stack({ name, acts }) {
    const amounts = new Map([...coloured, OTHERS].map((act) => [act, 0]));
    for (const [act, ...figures] of acts) {
      const key = amounts.has(act) ? act : OTHERS;
      amounts.set(key, amounts.get(key) + figures[measure.selectedIndex]);
    }
    const total = [...amounts.values()].reduce((sum, amount) => sum + amount);
    const parts = [...amounts].filter(([, amount]) => amount);
    const titles = parts.map(
      ([act, amount]) => `${act === OTHERS ? "(other acts)" : tagName(act)} ${percent(amount / total)}`,
    );
    const segment = ([act, amount], at) =>
      html("span", {
        "--amount": (100 * amount) / total,
        "--colour": colourOf(act),
        title: titles[at],
        onclick: () => showUtterances({ [field]: name, act: act === OTHERS ? undefined : act }),
      });
    return html("div", { class: "stack", role: "img", "aria-label": titles.join(", ") }, parts.map(segment));
  }

  const plain = (column) => ({ ...column, cell: (row) => percent(column.value(row)) });
  const table = sortableTable({
    rows: groups[field],
    noun: `${field}s`,
    pageSize: 12,
    short: true,
    textOf: ({ name }) => speakerName(name),
    columns: [
      {
        name: "Name",
        isText: true,
        wide: true,
        value: ({ name }) => name,
        cell: ({ name }) => html("bdi", {}, speakerName(name)),
      },
      { name: "Acts", isText: true, wide: true, cell: stack },
      countColumn(({ name }) => ({ [field]: name })),
      ...[...shareColumns, { name: "By default", value: (row) => row.default_share }].map(plain),
    ],
  });
  const others =
    actNames.length > MOST_COLOURED
      ? html("span", { class: "act coloured", "--colour": colourOf(OTHERS) }, "(other acts)")
      : null;
  const legend = html(
    "div",
    { class: "filters" },
    html("label", {}, "Share of ", measure),
    coloured.map(colouredAct),
    others,
  );
  return [legend, table.element];
}

function sequences() {
  const pairs = groups.after.flatMap(({ name, utterances, acts }) =>
    acts.map(([act, count]) => ({ row: name, column: act, count, share: count / utterances })),
  );
  const titleOf = (row, column) => `${column} after ${row}`;
  const open = (title, holds) => showUtterances({ pair: { title, holds } });
  const openPair = ({ row, column }) =>
    open(titleOf(tagName(row), tagName(column)), (first, next) => first === row && next === column);
  const table = sortableTable({
    rows: [...pairs],
    noun: "pairs",
    pageSize: 12,
    textOf: ({ row, column }) => `${tagName(row)} ${tagName(column)}`,
    sortBy: "Utterances",
    columns: [
      actColumn("After", ({ row }) => row, colouredAct),
      actColumn("Comes", ({ column }) => column, colouredAct),
      {
        name: "Utterances",
        value: ({ count }) => count,
        cell: (pair) => opener(pair.count, "Read these utterances", () => openPair(pair)),
      },
      { name: "Share", value: ({ share }) => share, cell: ({ share }) => percent(share) },
    ],
  });
  return [
    matrix({ acts: actNames, pairs, corner: { row: "after", column: "comes" }, hue: "right", titleOf, open }),
    table.element,
  ];
}

find("#acts").append(actsTable().element);
for (const field of ["speaker", "role", "dialogue"]) find(`#${field}`)?.append(...groupChart(field));
find("#after .beside")?.append(...sequences());
find("#transcript").append(...transcriptElements());
