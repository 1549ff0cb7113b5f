// A matrix of pairs of acts. Acts past the chosen number share one row and one column.

const MATRIX_SIZES = [15, 30, 60, 120];
const OTHERS = Symbol("other acts");
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

// `pairs` are { row, column, count }, and `acts` commonest first. A cell opens its pairs, but for those that `isRight`.
// `open` takes a cell's title and its test of a pair.
function matrix({ acts, pairs, corner, hue, isRight = () => false, titleOf, open }) {
  const table = html("table", { class: "matrix", "--hue": `var(--${hue})`, onkeydown: moveFocus });

  function draw(size) {
    const shown = new Set(acts.slice(0, size));
    const groupOf = (act) => (!act || shown.has(act) ? act : OTHERS);
    const nameOf = (group) => (group === OTHERS ? "(other acts)" : tagName(group));
    const groups = [...new Set([...acts, ...pairs.map(({ column }) => column)].map(groupOf))];
    const tallies = new Map(
      groups.map((row) => [row, new Map(groups.map((column) => [column, { right: 0, other: 0 }]))]),
    );
    for (const pair of pairs)
      tallies.get(groupOf(pair.row)).get(groupOf(pair.column))[isRight(pair) ? "right" : "other"] += pair.count;

    const heading = (group, scope) => html("th", { scope, title: nameOf(group) }, html("bdi", {}, nameOf(group)));

    function cell(row, column, { right, other }, total) {
      const title = titleOf(nameOf(row), nameOf(column));
      const holds = (first, second) => groupOf(first) === row && groupOf(second) === column;
      if (other)
        return html(
          "td",
          { class: "filled", "--share": other / total },
          opener(other, title, () => open(title, holds)),
        );
      return right ? html("td", { class: "filled right", "--share": right / total, title }, number(right)) : html("td");
    }

    function line([row, cells]) {
      const total = [...cells.values()].reduce((sum, { right, other }) => sum + right + other, 0);
      return total
        ? html(
            "tr",
            {},
            heading(row, "row"),
            groups.map((column) => cell(row, column, cells.get(column), total)),
          )
        : null;
    }

    const key = html("td", { class: "corner" }, `${corner.column} →`, html("br"), `${corner.row} ↓`);
    table.replaceChildren(
      html(
        "thead",
        {},
        html(
          "tr",
          {},
          key,
          groups.map((group) => heading(group, "col")),
        ),
      ),
      html("tbody", {}, [...tallies].map(line)),
    );
    // The whole matrix is one stop for the Tab key.
    table.querySelectorAll("button").forEach((button, at) => (button.tabIndex = at ? -1 : 0));
  }

  // Left and right run on into the next row, so that the keys reach every cell.
  function moveFocus(event) {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    const [down, right] = STEPS[event.key];
    const from = event.target.closest("td");
    const buttons = [...table.querySelectorAll("button")].filter(
      (each) => !down || each.parentElement.cellIndex === from.cellIndex,
    );
    const wanted = buttons[buttons.indexOf(event.target) + down + right];
    if (!wanted) return;
    table.querySelector('[tabindex="0"]').tabIndex = -1;
    wanted.tabIndex = 0;
    wanted.focus();
  }

  const sizes = [...new Set(MATRIX_SIZES.map((size) => Math.min(size, acts.length)))];
  const choice = html(
    "select",
    { onchange: () => draw(Number(choice.value)) },
    sizes.map((size) => html("option", {}, size)),
  );
  draw(sizes[0]);
  const label = sizes.length > 1 ? html("label", {}, "Show the ", choice, " commonest acts") : null;
  return html("div", { class: "matrix-frame" }, label, html("div", { class: "scrolls" }, table));
}
