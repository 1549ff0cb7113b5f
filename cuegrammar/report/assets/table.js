// Searchable lists and sortable tables. Only one page of rows is in the document, however many there are.

// A number that stands alone is found only whole, so that "line 4" is not "line 42".
function searchFor(words) {
  const literal = words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(`${/^\d/.test(words) ? "(?<!\\d)" : ""}${literal}${/(^|[ :])\d+$/.test(words) ? "(?!\\d)" : ""}`);
}

// `draw` makes a row's element for `body`, which stands in `frame`. A `short` list of one page has no controls.
// `wanted` gives a test that narrows the rows; `onFound` hears what is left, and `onTurn` of each new page.
function pagedList({ rows, noun, pageSize, textOf, body, draw, frame = body, wanted, onFound, onTurn, short }) {
  let page = 0;
  let found = rows;
  // A disabled button would drop the focus, so these are only said to be.
  const turner = (name, step) =>
    html("button", { onclick: ({ target }) => target.ariaDisabled === "true" || turnTo(page + step) }, name);
  const [previous, next] = [turner("Previous", -1), turner("Next", 1)];
  const status = html("span", { role: "status" });
  const search = html("input", {
    type: "search",
    placeholder: "Search",
    "aria-label": `Search ${noun}`,
    oninput: refresh,
  });

  function refresh() {
    const words = search.value.trim().toLowerCase();
    const pattern = searchFor(words);
    found = wanted ? rows.filter(wanted()) : rows;
    if (words) found = found.filter((row) => pattern.test((row.searched ??= textOf(row).toLowerCase())));
    onFound?.(found);
    show(0);
  }

  function show(newPage) {
    page = newPage;
    const first = page * pageSize;
    const shown = found.slice(first, first + pageSize);
    body.replaceChildren(...shown.map(draw));
    const range = `${number(first + 1)}–${number(first + shown.length)} of ${number(found.length)}`;
    status.textContent = shown.length ? range : `no ${noun}`;
    previous.ariaDisabled = page === 0;
    next.ariaDisabled = first + pageSize >= found.length;
    previous.hidden = next.hidden = found.length <= pageSize;
  }

  function turnTo(newPage) {
    show(newPage);
    onTurn?.();
  }

  // Turns to a row's page, and gives its element.
  function reveal(row) {
    const at = found.indexOf(row);
    show(Math.floor(at / pageSize));
    return body.children[at % pageSize];
  }

  const controls = html("div", { class: "controls" }, search, status, previous, next);
  controls.hidden = short && rows.length <= pageSize;
  return { element: html("div", {}, controls, frame), search, refresh, reveal, redraw: () => show(page) };
}

// A column has a `name`, the `value` by which it sorts, and optionally the `cell` that shows it.
// Names sort upwards first, and numbers downwards unless the column is `rising`.
// On a narrow screen a row is a card, in which a `wide` column has a line to itself.
function sortableTable({ columns, sortBy, rows, ...list }) {
  const kind = (column) => ({ class: `${column.isText ? "text" : "numeric"}${column.wide ? " wide" : ""}` });
  const cell = (column, row) =>
    html("td", { ...kind(column), "data-name": column.name }, column.cell?.(row) ?? number(column.value(row)));
  const headings = columns.map((column, at) =>
    html(
      "th",
      { ...kind(column), scope: "col" },
      column.value ? html("button", { onclick: () => sort(at) }, column.name) : column.name,
    ),
  );
  const body = html("tbody");
  const table = html(
    "table",
    { class: `rows${columns.length > 4 ? " cards" : ""}` },
    html("thead", {}, html("tr", {}, headings)),
    body,
  );
  const paged = pagedList({
    ...list,
    rows,
    body,
    frame: html("div", { class: "scrolls" }, table),
    draw: (row) =>
      html(
        "tr",
        {},
        columns.map((column) => cell(column, row)),
      ),
  });

  function sort(at) {
    const { value, isText, rising } = columns[at];
    const current = headings[at].ariaSort;
    const ascending = current ? current === "descending" : isText || rising;
    for (const heading of headings) heading.ariaSort = null;
    headings[at].ariaSort = ascending ? "ascending" : "descending";
    const keyed = rows.map((row) => [value(row), row]);
    const sign = ascending ? 1 : -1;
    keyed.sort(([a], [b]) => (a === b ? 0 : a === null ? 1 : b === null ? -1 : a < b ? -sign : sign)); // blanks last
    keyed.forEach(([, row], place) => (rows[place] = row));
    paged.refresh();
  }

  if (sortBy) sort(columns.findIndex((column) => column.name === sortBy));
  else paged.refresh();
  return paged;
}

const actColumn = (name, actOf, badge = actBadge) => ({
  name,
  isText: true,
  value: (row) => tagName(actOf(row)),
  cell: (row) => badge(actOf(row)),
});

const shareColumn = (name, value) => ({
  name,
  value,
  cell: (row) =>
    value(row) === null ? "" : html("span", { class: "bar", "--share": value(row) }, percent(value(row))),
});
