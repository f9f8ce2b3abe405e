// Draws a view with Observable Plot. Color never stands alone: each line has a symbol too.
"use strict";

// The Okabe-Ito colors, with gray for black so that they serve on both backgrounds.
const COLORS = [
  "#1f83c4",
  "#e69f00",
  "#009e73",
  "#d55e00",
  "#cc79a7",
  "#56b4e9",
  "#8a8f98",
  "#b5a800",
];
const SYMBOLS = ["circle", "square", "triangle", "diamond", "cross", "star", "wye", "hexagon"];
const MOST_DOTS_ON_A_LINE = 40;
const MOST_NAMED_BARS = 60;
const LETTER_WIDTH = 7;

/** `pick(row)` is called when the reader clicks on the chart. */
function showChart(holder, view, pick) {
  const { column, row, x, y, held } = view;
  // Thousands of cells are slow to draw, so a heat map stays for as long as only its marker moves.
  const subject = JSON.stringify([
    column.name,
    view.format,
    innerWidth,
    held.map((key) => key.texts[row]),
  ]);
  if (view.kind === "heatmap" && holder.dataset.subject === subject) return markCell(holder, view);
  holder.dataset.subject = subject;

  const rows = view.rows.filter(
    (r) => column.values[r] !== null && Number.isFinite(+column.values[r]),
  );
  const title = [el("h2", prose(column.about || column.name)), el("p.muted", keysText(held, row))];
  if (!rows.length) return holder.replaceChildren(...title, "There is no number to draw.");

  const width = Math.max(holder.clientWidth, 260);
  const value = (r) => Number(column.values[r]);
  const tip = (r) => `${keysText([y, x].filter(Boolean), r)}\n${cellText(column, r, view.format)}`;
  const isPercent = column.isChance && view.format === "percent";
  const axis = {
    label: null,
    grid: true,
    nice: true,
    tickFormat: isPercent ? d3.format("~%") : numberText,
  };
  const series = view.series ?? (y ? distinct(y, view.rows) : []);
  const drawing = { ...view, rows, width, value, tip, axis, series };
  const plot = Plot.plot({
    width,
    height: Math.min(400, Math.max(280, 0.6 * width)),
    marginLeft: 50,
    marginBottom: 42,
    style: { fontSize: "12px", background: "none" },
    ariaLabel: `Chart of ${column.name} by ${x.name}. The grid has the same values.`,
    ...{ bars, lines, heatmap }[view.kind](drawing),
  });
  // Plot would pin its tip at a press, and the next click would only release it.
  plot.addEventListener("pointerdown", (event) => event.stopImmediatePropagation(), true);
  plot.addEventListener("click", () => plot.value != null && pick(plot.value));
  const hasLegend = y && view.kind !== "heatmap";
  holder.replaceChildren(...title, hasLegend ? legend(drawing) : "", plot);
  if (view.kind === "heatmap") markCell(holder, view);
}

/** Outline a heat map's chosen cell in black and white, which shows on every color. */
function markCell(holder, { row, x, y }) {
  const figure = holder.querySelector("figure");
  if (!figure) return;
  const [across, down] = [figure.scale("x"), figure.scale("y")];
  const [left, top] = [across.apply(x.texts[row]), down.apply(y.texts[row])];
  d3.select(figure.lastElementChild)
    .selectAll("rect.marker")
    .data(
      left === undefined || top === undefined
        ? []
        : [
            ["#000", 5],
            ["#fff", 2],
          ],
    )
    .join((fresh) => fresh.insert("rect", "[aria-label=tip]"))
    .attr("class", "marker")
    .attr("x", left - 2)
    .attr("y", top - 2)
    .attr("width", across.bandwidth + 4)
    .attr("height", down.bandwidth + 4)
    .attr("fill", "none")
    .attr("stroke", ([color]) => color)
    .attr("stroke-width", ([, width]) => width);
}

function seriesNumber({ y, series }) {
  const numbers = new Map(series.map((row, n) => [y.texts[row], n]));
  return (row) => (y ? numbers.get(y.texts[row]) % COLORS.length : 0);
}

function legend({ y, series, kind }) {
  const item = (row, n) => {
    const symbol = kind === "lines" ? SYMBOLS[n % SYMBOLS.length] : "square";
    const dot = Plot.dot([0], {
      frameAnchor: "middle",
      symbol,
      r: 5,
      fill: COLORS[n % COLORS.length],
    });
    return el(
      "span",
      Plot.plot({ width: 16, height: 16, margin: 0, marks: [dot] }),
      cellText(y, row),
    );
  };
  return el("div.row.legend", el("span.muted", `${heading(y.name)}:`), series.map(item));
}

/** A scale with a band for each of a key's values, and no more labels than fit in `room` pixels. */
function bands(key, rows, room, { isUpright = false } = {}) {
  const firsts = distinct(key, rows);
  const labels = new Map(firsts.map((row) => [key.texts[row], cellText(key, row)]));
  const domain = [...labels.keys()];
  const longest = d3.max(labels.values(), (label) => Math.min(label.length, 22)) * LETTER_WIDTH;
  const needed = (domain.length * (isUpright ? 14 : longest + 12)) / room;
  const step = needed <= 1 ? 1 : Math.max(2, d3.tickStep(0, 1.5 * needed, 1));
  const isCount = key.type === "integer" && domain.at(-1) - domain[0] === domain.length - 1;
  const ticks = domain.filter((text, n) => (isCount ? text : n) % step === 0);
  const tickFormat = (text) => labels.get(text).replace(/^(.{21}).{2,}$/su, "$1…");
  return {
    scale: { type: "band", domain, ticks, tickFormat, label: spaced(key.name) },
    margin: longest + 16,
  };
}

function bars(drawing) {
  const { rows, row, x, y, series, value, tip, axis, width } = drawing;
  const number = seriesNumber(drawing);
  const count = distinct(x, rows).length;
  // Names read better beside bars that lie down.
  const isLying = x.type === "text" && count <= MOST_NAMED_BARS;
  const height = 70 + count * Math.max(count > 12 ? 18 : 36, 14 * series.length);
  const { scale, margin } = bands(x, rows, isLying ? height : width - 70, { isUpright: isLying });
  const [along, up] = isLying ? ["y", "x"] : ["x", "y"];
  const place = (r) => x.texts[r];
  const position = y ? { [`f${along}`]: place, [along]: number } : { [along]: place };
  const fill = (r) => (!y && r === row ? COLORS[1] : COLORS[number(r)]);
  const bar = isLying ? Plot.barX : Plot.barY;
  return {
    ...(isLying && { height, marginLeft: margin }),
    ...(y && { [along]: { axis: null, padding: 0 } }),
    [y ? `f${along}` : along]: {
      ...scale,
      ...(isLying ? { label: null, axis: "left" } : { axis: "bottom" }),
    },
    [up]: { ...axis, ticks: 5 },
    color: { type: "identity" },
    marks: [
      bar(rows, { ...position, [up]: value, fill, title: tip, tip: true }),
      bar(
        rows.filter((r) => r === row),
        { ...position, [up]: value, fill: "none", stroke: "currentColor", strokeWidth: 1.5 },
      ),
    ],
  };
}

function lines(drawing) {
  const { row, x, column, value, tip, axis, width } = drawing;
  const place = (r) => Number(x.values[r]);
  const rows = d3.sort(drawing.rows, place);
  const number = seriesNumber(drawing);
  const color = (r) => COLORS[number(r)];
  const at = { x: place, y: value };
  const places = distinct(x, rows).map((r) => x.texts[r]);
  const step = Math.ceil(places.length / MOST_DOTS_ON_A_LINE);
  const dotted = new Set(places.filter((_, n) => n % step === 0));
  const [low, high] = d3.extent(rows, place);
  const ticks = d3
    .ticks(low, high, width / 80)
    .filter((t) => x.type !== "integer" || Number.isInteger(t));
  const isLarge = column.isChance && d3.max(rows, value) > 0.5;
  return {
    x: {
      label: spaced(x.name),
      labelAnchor: "center",
      labelArrow: false,
      ticks,
      tickFormat: numberText,
      inset: 8,
    },
    y: { ...axis, ticks: 5, zero: true, ...(isLarge && { domain: [0, 1] }) },
    color: { type: "identity" },
    symbol: { domain: d3.range(SYMBOLS.length), range: SYMBOLS },
    marks: [
      Plot.ruleX([row], {
        x: place,
        stroke: "currentColor",
        strokeOpacity: 0.4,
        strokeDasharray: "3 3",
      }),
      Plot.line(rows, { ...at, z: number, stroke: color, strokeWidth: 2 }),
      Plot.dot(
        rows.filter((r) => dotted.has(x.texts[r])),
        { ...at, fill: color, symbol: number, r: 3.5 },
      ),
      Plot.dot(
        rows.filter((r) => r === row && !drawing.isComparison),
        { ...at, r: 8, strokeWidth: 2 },
      ),
      Plot.tip(rows, Plot.pointer({ ...at, title: tip })),
    ],
  };
}

function heatmap({ rows, x, y, value, tip, axis, width }) {
  const isNamed = y.type === "text";
  const count = distinct(y, rows).length;
  const height = isNamed
    ? 70 + Math.min(count, MOST_NAMED_BARS) * 20
    : Math.min(420, Math.max(280, 0.7 * width));
  const side = bands(y, rows, isNamed ? height : height / 2, { isUpright: true });
  const marginLeft = side.margin + (isNamed ? 0 : 16);
  const isSlanted = x.type === "text";
  const bottom = bands(x, rows, width - marginLeft - 20, { isUpright: isSlanted });
  const marginBottom = isSlanted ? bottom.margin : 42;
  const at = { x: (r) => x.texts[r], y: (r) => y.texts[r] };
  return {
    height: height + marginBottom - 42,
    marginLeft,
    marginBottom,
    padding: 0,
    x: { ...bottom.scale, round: false, ...(isSlanted && { tickRotate: -50, label: null }) },
    y: { ...side.scale, round: false, reverse: isNumeric(y), ...(isNamed && { label: null }) },
    color: {
      type: "linear",
      scheme: "viridis",
      legend: true,
      ticks: 4,
      tickFormat: axis.tickFormat,
    },
    marks: [
      Plot.cell(rows, { ...at, fill: value, shapeRendering: "crispEdges", title: tip, tip: true }),
    ],
  };
}
