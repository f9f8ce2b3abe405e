// Writes numbers for people.
"use strict";

const FORMATS = ["percent", "decimal", "fraction"];
const LONGEST_FRACTION = 25;
const numberFormat = (options) => new Intl.NumberFormat("en-US", options).format;
const grouped = numberFormat({ maximumFractionDigits: 4 });
const large = numberFormat({ maximumFractionDigits: 2 });
const significant = numberFormat({ maximumSignificantDigits: 4 });
const percent = numberFormat({ style: "percent", minimumFractionDigits: 2 });
const decimal = numberFormat({ minimumFractionDigits: 6 });

function counted(count, one, many = `${one}s`) {
  return `${grouped(count)} ${count === 1 ? one : many}`;
}

/** Only what is impossible reads as 0, and only what is certain reads as 1. */
function chanceText(p, format) {
  const [write, step] = format === "percent" ? [percent, 1e-4] : [decimal, 1e-6];
  if (p === 0 || p === 1) return format === "percent" ? `${100 * p}%` : String(p);
  if (write(p) === write(0)) return `<${write(step)}`;
  if (write(p) === write(1)) return `>${write(1 - step)}`;
  return write(p);
}

function numberText(value) {
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-6)) return value.toExponential(3);
  if (size >= 100) return large(value);
  return size < 1 ? significant(value) : grouped(value);
}

/** A fraction that is a short decimal, such as 19/20, reads as one. */
function keyText(key, row) {
  const text = key.texts[row];
  if (key.type === "text") return key.labels?.[row] ?? spaced(text);
  const bottom = text.split("/")[1];
  return bottom && 1e6 % bottom === 0 && text.length < 12 ? String(key.values[row]) : text;
}

/** A cell without its exact fraction. An integer too large for a double arrives as text. */
function cellText(column, row, format) {
  const value = column.values[row];
  if (value === null) return "–";
  if (column.type === "boolean") return value ? "yes" : "no";
  if (column.isKey) return keyText(column, row);
  if (column.type === "text") return value;
  if (column.isChance) return chanceText(value, format);
  return column.type === "integer" ? grouped(BigInt(value)) : numberText(Number(value));
}

/** A cell in any format. A value that is no fraction is marked as approximate. */
async function fullText(table, column, row, format) {
  const text = cellText(column, row, format);
  const hasExact = column.type === "fraction" && !column.isKey && column.values[row] !== null;
  if (format !== "fraction" || !hasExact) return text;
  return (await loadExact(table, column, row)) ?? `≈ ${text}`;
}

function abridged(fraction) {
  if (fraction.length <= LONGEST_FRACTION) return fraction;
  return fraction.replace(/\d{12,}/g, (digits) => `${digits.slice(0, 4)}…${digits.slice(-4)}`);
}

/** The value of a fraction's text, whose two parts may each be too large for a double. */
function fractionValue(fraction) {
  const [top, bottom = 1n] = fraction.split("/").map(BigInt);
  return Number((top * 10n ** 40n) / bottom) / 1e40;
}

function oneIn(p) {
  return numberText(Number((1 / p).toPrecision(3)));
}
