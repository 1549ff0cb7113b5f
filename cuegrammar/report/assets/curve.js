// Accuracy against coverage, with a slider for the minimum confidence.

const MARGIN = { left: 60, right: 20, top: 12, bottom: 48 }; // in pixels
const ROOM_FOR_A_LABEL = 44;

const chart = find("#curve svg");
const slider = find("#curve input");
const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(chart.namespaceURI, tag), attributes, children);

// It is drawn to the size that it has, not scaled, so that its labels keep theirs.
function drawCurve() {
  const [right, bottom] = [chart.clientWidth - MARGIN.right, chart.clientHeight - MARGIN.bottom];
  const drawn = data.curve.filter(({ tagged }) => tagged);
  const lowestTenth = Math.min(8, Math.floor(10 * Math.min(...drawn.map(({ right, tagged }) => right / tagged))));
  const x = (coverage) => MARGIN.left + coverage * (right - MARGIN.left);
  const y = (accuracy) => MARGIN.top + ((1 - accuracy) / (1 - lowestTenth / 10)) * (bottom - MARGIN.top);
  const placeOf = ({ right, tagged }) => ({ cx: x(tagged / scoredCount), cy: y(right / tagged) });
  const label = (attributes, text) => svg("text", { "text-anchor": "middle", ...attributes }, text);

  chart.replaceChildren();
  for (let tenth = 0; tenth <= 10; tenth++) {
    const [text, level] = [`${10 * tenth}%`, y(tenth / 10)];
    if (tenth % 2 === 0 || x(0.1) - x(0) > ROOM_FOR_A_LABEL)
      chart.append(label({ x: x(tenth / 10), y: bottom + 20 }, text));
    if (tenth < lowestTenth) continue;
    chart.append(svg("line", { x1: MARGIN.left, x2: right, y1: level, y2: level }));
    chart.append(label({ x: MARGIN.left - 6, y: level + 4, "text-anchor": "end" }, text));
  }
  const chosen = data.curve[slider.value];
  filled(chart, {}, [
    label({ x: x(0.5), y: bottom + 42 }, "coverage"),
    label({ transform: `translate(12 ${(MARGIN.top + bottom) / 2}) rotate(-90)` }, "right, of those that get an act"),
    svg("polyline", {
      points: drawn
        .map(placeOf)
        .map(({ cx, cy }) => `${cx},${cy}`)
        .join(" "),
    }),
    chosen.tagged ? svg("circle", { r: 6, class: "marker", ...placeOf(chosen) }) : null,
  ]);
}

function showChosenPoint() {
  const { min_confidence, tagged, right } = data.curve[slider.value];
  const line = (share, meaning) => html("p", {}, html("strong", {}, share), " ", meaning);
  find("#curve output").replaceChildren(
    html("code", {}, `--min-confidence ${hundredths(min_confidence)}`),
    line(percent(tagged / scoredCount), `get an act: ${number(tagged)} of ${number(scoredCount)}`),
    line(tagged ? percent(right / tagged) : "–", "of those are right"),
    line(percent(right / scoredCount), "accuracy, with abstentions as wrong"),
  );
  drawCurve();
}

function showCurve() {
  slider.value = Math.round(100 * data.minConfidence);
  slider.oninput = showChosenPoint;
  showChosenPoint();
  new ResizeObserver(drawCurve).observe(chart);
}
