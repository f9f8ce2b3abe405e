// The values in view as a grid: a page of them around the chosen row.
"use strict";

const PAGE_ROWS = 50;
const PAGE_COLUMNS = 12;

/** `pick(row, column)` is called when the reader chooses a cell or turns a page. */
async function grid(view, pick) {
  const { table, column, row, format, x, y } = view;
  const cell = async (shown, at) => {
    if (at === undefined) return el("td");
    const text = await fullText(table, shown, at, format);
    const isText = shown.type === "text";
    const node = el("td.pick", { onclick: () => pick(at, shown) }, isText ? text : abridged(text));
    node.classList.toggle("text", isText);
    node.classList.toggle("chosen", at === row && shown === column);
    return node;
  };
  const top = (text, style = "") => el(`th${style}`, { scope: "col" }, text);
  const down = pageOf(view, y ?? x, PAGE_ROWS, pick);
  const across = y && pageOf(view, x, PAGE_COLUMNS, pick);
  const places =
    y &&
    d3.index(
      view.rows,
      (r) => y.texts[r],
      (r) => x.texts[r],
    );
  const header = y
    ? [
        top(`${spaced(x.name)} →\n${spaced(y.name)} ↓`, ".corner"),
        across.rows.map((r) => top(cellText(x, r))),
      ]
    : [
        x && top(x.name, ".corner"),
        table.results.map((c) => top(c.name, c.type === "text" ? ".text" : "")),
      ];
  const line = async (r) => {
    const cells = y
      ? across.rows.map((c) => cell(column, places.get(y.texts[r]).get(x.texts[c])))
      : table.results.map((shown) => cell(shown, r));
    return el("tr", x && el("th", { scope: "row" }, cellText(y ?? x, r)), await Promise.all(cells));
  };
  const body = el("tbody", await Promise.all(down.rows.map(line)));
  const region = { tabIndex: 0, role: "region", ariaLabel: "Grid of values" };
  return [
    el("div.scroll", region, el("table", el("thead", el("tr", header)), body)),
    el("div.row", down.buttons, across?.buttons),
  ];
}

/** The page of a key's values that holds the chosen row, and buttons for the pages beside it. */
function pageOf(view, key, size, pick) {
  if (!key) return { rows: [view.row] };
  const all = distinct(key, view.rows);
  if (all.length <= 1.5 * size) return { rows: all };
  const start =
    size * Math.floor(all.findIndex((r) => key.texts[r] === key.texts[view.row]) / size);
  const others = view.table.keys.filter((other) => other !== key);
  const button = (id, label, target) => {
    const turn = () => {
      const rows = view.rows.filter((r) => key.texts[r] === key.texts[target]);
      pick(rows.find((r) => others.every((k) => k.texts[r] === k.texts[view.row])) ?? target);
    };
    const disabled = target === undefined;
    return el("button", { id: `${id}-${key.name}`, disabled, onclick: turn }, label);
  };
  return {
    rows: all.slice(start, start + size),
    buttons: [
      button("earlier", `‹ Earlier ${spaced(key.name)}`, all[start - size]),
      button("later", `Later ${spaced(key.name)} ›`, all[start + size]),
    ],
  };
}

/** Put a grid in place with its chosen cell in sight, and leave the focus where it was. */
function showGrid(holder, parts) {
  const focused = holder.contains(document.activeElement) && document.activeElement.id;
  const { scrollTop = 0, scrollLeft = 0 } = holder.querySelector(".scroll") ?? {};
  holder.replaceChildren(...parts);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  const [box, cell] = [".scroll", ".chosen"].map((selector) => holder.querySelector(selector));
  const reveal = (now, start, size, room) =>
    start >= now + size && start + size <= now + room ? now : start - (room - size) / 2;
  box.scrollTop = reveal(scrollTop, cell.offsetTop, cell.offsetHeight, box.clientHeight);
  box.scrollLeft = reveal(scrollLeft, cell.offsetLeft, cell.offsetWidth, box.clientWidth);
}
