// Accuracy against coverage, with a slider for the minimum confidence.

const PLOT = { left: 64, right: 620, top: 12, bottom: 272 };

function showCurve() {
  const total = data.curve[0].tagged;
  const drawn = data.curve.filter(({ tagged }) => tagged);
  const lowestTenth = Math.min(8, Math.floor(10 * Math.min(...drawn.map(({ right, tagged }) => right / tagged))));
  const x = (coverage) => PLOT.left + coverage * (PLOT.right - PLOT.left);
  const y = (accuracy) => PLOT.top + ((1 - accuracy) / (1 - lowestTenth / 10)) * (PLOT.bottom - PLOT.top);
  const placeOf = ({ right, tagged }) => ({ cx: x(tagged / total), cy: y(right / tagged) });
  const label = (attributes, text) => svg("text", { "text-anchor": "middle", ...attributes }, text);

  const chart = find("#curve svg");
  for (let tenth = 0; tenth <= 10; tenth++) {
    const [text, level] = [`${10 * tenth}%`, y(tenth / 10)];
    chart.append(label({ x: x(tenth / 10), y: PLOT.bottom + 20 }, text));
    if (tenth < lowestTenth) continue;
    chart.append(svg("line", { x1: PLOT.left, x2: PLOT.right, y1: level, y2: level }));
    chart.append(label({ x: PLOT.left - 8, y: level + 4, "text-anchor": "end" }, text));
  }
  const marker = svg("circle", { r: 6, class: "marker" });
  chart.append(
    label({ x: x(0.5), y: PLOT.bottom + 42 }, "coverage"),
    label({ transform: `translate(12 ${(PLOT.top + PLOT.bottom) / 2}) rotate(-90)` }, "right, of those that get an act"),
    svg("polyline", { points: drawn.map(placeOf).map(({ cx, cy }) => `${cx},${cy}`).join(" ") }),
    marker,
  );

  const slider = find("#curve input");
  slider.value = Math.round(100 * data.minConfidence);
  slider.oninput = () => {
    const point = data.curve[slider.value];
    const line = (share, meaning) => html("p", {}, html("strong", {}, share), " ", meaning);
    marker.style.visibility = point.tagged ? "visible" : "hidden";
    if (point.tagged) filled(marker, placeOf(point), []);
    find("#curve output").replaceChildren(
      html("code", {}, `--min-confidence ${point.min_confidence.toFixed(2)}`),
      line(percent(point.tagged / total), `get an act: ${number(point.tagged)} of ${number(total)}`),
      line(point.tagged ? percent(point.right / point.tagged) : "–", "of those are right"),
      line(percent(point.right / total), "accuracy, with abstentions as wrong"),
    );
  };
  slider.oninput();
}
