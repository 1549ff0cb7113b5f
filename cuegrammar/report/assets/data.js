// Unpacks the embedded findings.

function rowsOf(columns) {
  const names = Object.keys(columns);
  return columns[names[0]].map((_, at) => {
    const row = {};
    for (const name of names) row[name] = columns[name][at];
    return row;
  });
}

const data = JSON.parse(find("#data").textContent);
const misreads = rowsOf(data.misreads);
const rules = rowsOf(data.rules);

// A decider is a rule's line, or the act of a default.
const ruleOf = new Map();
for (const rule of rules) {
  rule.line = typeof rule.decider === "number" ? rule.decider : null;
  rule.errors = 0;
  ruleOf.set(rule.decider, rule);
}
for (const misread of misreads) {
  if (misread.tag !== null) ruleOf.get(misread.decider).errors += 1;
}
