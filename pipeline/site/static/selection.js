// Which row the keys pick, which rows are in view around it, and the SQL for those.
"use strict";

const OPENING_VALUES = new Map([
  ["rank", "1"],
  ["sides", "6"],
  ["modifier", "0"],
]);
const PLAIN_CASE = /^(normal|ordinary|standard|none)$/;

function isNumeric(column) {
  return column.type === "integer" || column.type === "fraction";
}

/** One row for each value that a key has among `rows`. Numbers rise; names are in the spec's order. */
function distinct(key, rows) {
  const firsts = [
    ...d3
      .rollup(
        rows,
        ([row]) => row,
        (row) => key.texts[row],
      )
      .values(),
  ];
  const rank = (row) =>
    isNumeric(key) ? Number(key.values[row]) : key.order.indexOf(key.texts[row]);
  return d3.sort(firsts, rank);
}

/**
 * Settle the keys in order, since a key's values may depend on the keys before it.
 * `wanted` maps a key's name to its text. A number that is not on offer becomes the nearest one.
 */
function settle(table, wanted) {
  let rows = d3.range(table.rows);
  const options = table.keys.map((key) => {
    const offered = distinct(key, rows);
    const pick = choose(key, offered, wanted.get(key.name) ?? OPENING_VALUES.get(key.name));
    rows = rows.filter((row) => key.texts[row] === key.texts[pick]);
    return offered;
  });
  return { row: rows[0], options };
}

function choose(key, offered, text) {
  const same = offered.find((row) => key.texts[row] === text);
  if (same !== undefined) return same;
  if (!isNumeric(key)) return offered.find((row) => PLAIN_CASE.test(key.texts[row])) ?? offered[0];
  const [top, bottom = 1] = (text ?? "").split("/").map(parseFloat);
  const target = top / bottom;
  if (Number.isFinite(target))
    return d3.least(offered, (row) => Math.abs(key.values[row] - target));
  // The first value is often a dull extreme, so a page opens some way in.
  return offered[Math.min(Math.floor((offered.length - 1) / 2), 9)];
}

function settingsOf(table, row) {
  return table.keys.map((key) => [key.name, key.texts[row]]);
}

/** The chart's keys run free, and every other key is held at its value in `row`. */
function viewOf(table, column, row, format) {
  const shape = column.shape?.x ? column.shape : { kind: "none", x: table.keys.at(-1)?.name };
  let [x, y] = [shape.x, shape.series].map((name) => table.keys.find((key) => key.name === name));
  // The longer list of names reads better down the side.
  if (shape.kind === "heatmap" && x.type === "text") [x, y] = [y, x];
  const held = table.keys.filter((key) => key !== x && key !== y);
  const rows = d3.range(table.rows).filter((r) => held.every((k) => k.texts[r] === k.texts[row]));
  return { table, column, row, format, kind: shape.kind, x, y, held, rows };
}

function keysText(keys, row) {
  return keys.map((key) => `${spaced(key.name)}: ${cellText(key, row)}`).join(" · ");
}

function sqlOf({ table, column, row, format, x, y, held }) {
  const quoted = (name) => `"${name.replaceAll('"', '""')}"`;
  const field = (c, isExact) =>
    quoted(isExact && c.type === "fraction" ? `${c.name}_exact` : c.name);
  const literal = (key) =>
    key.type === "integer" || key.type === "boolean"
      ? key.texts[row]
      : `'${key.texts[row].replaceAll("'", "''")}'`;
  const free = [y, x].filter(Boolean);
  const shown = [...free, ...(y ? [column] : table.results)];
  const conditions = held.map((key) => `${field(key, true)} = ${literal(key)}`);
  return [
    `SELECT ${shown.map((c) => field(c, format === "fraction")).join(", ")}`,
    `FROM ${quoted(table.name)}`,
    held.length && `WHERE ${conditions.join(" AND ")}`,
    free.length && `ORDER BY ${free.map((key) => field(key, false)).join(", ")}`,
  ]
    .filter(Boolean)
    .join("\n");
}
