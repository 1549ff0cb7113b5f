// Searchable lists and sortable tables. Only one page of rows is in the document, however many there are.

function pagedList({ rows, noun, pageSize, textOf, body, draw, frame = body }) {
  let page = 0;
  let found = rows;
  const turner = (name, step) => html("button", { onclick: () => show(page + step) }, name);
  const [previous, next] = [turner("Previous", -1), turner("Next", 1)];
  const status = html("span", { role: "status" });
  const search = html("input", { type: "search", placeholder: "Search", "aria-label": `Search ${noun}`, oninput: refresh });

  function refresh() {
    const words = search.value.trim().toLowerCase();
    found = words ? rows.filter((row) => (row.searched ??= textOf(row).toLowerCase()).includes(words)) : rows;
    show(0);
  }

  function show(wanted) {
    page = wanted;
    const first = page * pageSize;
    const shown = found.slice(first, first + pageSize);
    body.replaceChildren(...shown.map(draw));
    body.closest("dialog")?.scrollTo(0, 0);
    const range = `${number(first + 1)}–${number(first + shown.length)} of ${number(found.length)}`;
    status.textContent = shown.length ? range : `no ${noun}`;
    previous.disabled = page === 0;
    next.disabled = first + pageSize >= found.length;
    previous.hidden = next.hidden = found.length <= pageSize;
  }

  const element = html("div", {}, html("div", { class: "controls" }, search, status, previous, next), frame);
  return { element, refresh };
}

// A column has a `name`, the `value` by which it sorts, and optionally the `cell` that shows it.
// Names sort upwards first, and numbers downwards unless the column is `rising`.
function sortableTable({ columns, sortBy, rows, ...list }) {
  const kind = (column) => ({ class: column.isText ? "text" : "numeric" });
  const cell = (column, row) => html("td", kind(column), column.cell?.(row) ?? number(column.value(row)));
  const headings = columns.map((column, at) =>
    html("th", { ...kind(column), scope: "col" }, html("button", { onclick: () => sort(at) }, column.name)),
  );
  const body = html("tbody");
  const table = html("table", { class: "rows" }, html("thead", {}, html("tr", {}, headings)), body);
  const { element, refresh } = pagedList({
    ...list,
    rows,
    body,
    frame: html("div", { class: "scrolls" }, table),
    draw: (row) => html("tr", {}, columns.map((column) => cell(column, row))),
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
    refresh();
  }

  sort(columns.findIndex((column) => column.name === sortBy));
  return element;
}
