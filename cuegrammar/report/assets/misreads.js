// The panel that lists misread utterances.

const panel = find("#misreads");
panel.addEventListener("click", ({ target }) => target === panel && panel.close()); // on the backdrop

function citation(decider) {
  const { line, cue } = ruleOf.get(decider);
  return line ? [`line ${line} `, html("code", {}, cue)] : ["by default"];
}

function misreadItem({ label, tag, decider, rival, confidence, excerpt, role, after, place }) {
  const [before, cue, rest] = excerpt;
  const detail = (name, ...content) => [html("dt", {}, name), html("dd", {}, ...content)];
  const withheld = tag === null ? ["from ", actBadge(ruleOf.get(decider).act), " "] : [];
  const context = [role && `speaker ${role}`, after && `after ${after}`, place].filter(Boolean);
  return html(
    "li",
    {},
    html("p", { class: "utterance", dir: "auto" }, before, cue ? html("mark", {}, cue) : null, rest),
    html(
      "dl",
      {},
      detail("tagged", actBadge(tag), " ", withheld, citation(decider), ` · confidence ${confidence.toFixed(3)}`),
      detail("labelled", actBadge(label), " ", rival ? [...citation(rival), " matches too"] : null),
      detail("context", context.map((each) => html("bdi", { class: "context" }, each))),
    ),
  );
}

function openMisreads(title, isWanted) {
  const { element, refresh } = pagedList({
    rows: misreads.filter(isWanted),
    noun: "utterances",
    pageSize: 50,
    textOf: (misread) => `${misread.excerpt.join("")}\n${ruleOf.get(misread.decider).cue}\n${misread.place}`,
    body: html("ol"),
    draw: misreadItem,
  });
  refresh();
  find("#misreads-title").textContent = title;
  find("#misreads-list").replaceChildren(element);
  panel.showModal();
}

// A count that opens the utterances behind it.
function misreadsButton(count, title, isWanted) {
  if (!count) return "0";
  return html("button", { class: "opens", title, onclick: () => openMisreads(title, isWanted) }, number(count));
}
