// The confusion matrix. Acts past the chosen number share one row and one column.

const MATRIX_SIZES = [15, 30, 60, 120];
const OTHERS = Symbol("other acts");

function drawMatrix(size) {
  const shown = new Set(data.acts.slice(0, size).map(({ act }) => act));
  const groupOf = (act) => (act === null || shown.has(act) ? act : OTHERS);
  const nameOf = (group) => (group === OTHERS ? "(other acts)" : tagName(group));
  const groups = [...shown, ...(data.acts.length > size ? [OTHERS] : [])];
  const tags = data.confusions.some(({ tag }) => tag === null) ? [...groups, null] : groups;

  const tallies = new Map(groups.map((label) => [label, new Map(tags.map((tag) => [tag, { right: 0, wrong: 0 }]))]));
  for (const { label, tag, count } of data.confusions) {
    tallies.get(groupOf(label)).get(groupOf(tag))[label === tag ? "right" : "wrong"] += count;
  }

  const heading = (group, scope) => html("th", { scope, title: nameOf(group) }, html("bdi", {}, nameOf(group)));

  function cell(label, tag, { right, wrong }, total) {
    const title = `Labelled ${nameOf(label)}, tagged ${nameOf(tag)}`;
    const isWanted = (misread) => groupOf(misread.label) === label && groupOf(misread.tag) === tag;
    if (wrong) return withShare(html("td", { class: "wrong" }, misreadsButton(wrong, title, isWanted)), wrong / total);
    return right ? withShare(html("td", { class: "right", title }, number(right)), right / total) : html("td");
  }

  function row([label, cells]) {
    const total = [...cells.values()].reduce((sum, { right, wrong }) => sum + right + wrong, 0);
    return total ? html("tr", {}, heading(label, "row"), tags.map((tag) => cell(label, tag, cells.get(tag), total))) : null;
  }

  const corner = html("td", { class: "corner" }, "tagged →", html("br"), "labelled ↓");
  find(".matrix").replaceChildren(
    html("thead", {}, html("tr", {}, corner, tags.map((tag) => heading(tag, "col")))),
    html("tbody", {}, [...tallies].map(row)),
  );
}

function showMatrix() {
  const sizes = [...new Set(MATRIX_SIZES.map((size) => Math.min(size, data.acts.length)))];
  const choice = find("#matrix select");
  choice.append(...sizes.map((size) => html("option", {}, size)));
  choice.parentElement.hidden = sizes.length === 1;
  choice.onchange = () => drawMatrix(Number(choice.value));
  choice.onchange();
}
