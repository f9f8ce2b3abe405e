// A table's page: its controls, the answer, and everything that follows the selection.
"use strict";

const FEWEST_FOR_SLIDER = 5;
const LONGEST_UNFOLDED = 280;

/** A menu for a key, with a slider if it has many numbers. `update` keeps both in place. */
function keyControl(key, change) {
  let offered = [];
  const menu = el("select", { id: `key-${key.name}`, onchange: () => change(menu.value) });
  const slider = el("input", {
    type: "range",
    min: 0,
    tabIndex: -1,
    ariaHidden: "true",
    oninput: () => change(key.texts[offered[slider.value]], { isSliding: true }),
    onchange: () => change(key.texts[offered[slider.value]]),
  });
  const label = el("label", { htmlFor: menu.id }, heading(key.name));
  return {
    node: el("div.control", label, el("small", prose(key.about)), el("div.row", menu, slider)),
    update(rows, chosen) {
      if (String(rows) !== String(offered)) {
        menu.replaceChildren(...rows.map((row) => new Option(cellText(key, row), key.texts[row])));
      }
      offered = rows;
      menu.value = key.texts[chosen];
      slider.hidden = !isNumeric(key) || rows.length < FEWEST_FOR_SLIDER;
      slider.max = rows.length - 1;
      slider.value = menu.selectedIndex;
    },
  };
}

function columnControl(table, onchange) {
  const options = table.results.map(
    (column) => new Option(column.about || column.name, column.name),
  );
  const menu = el("select", { id: "show-column", onchange }, options);
  const label = el("label", { htmlFor: menu.id }, "Column shown");
  return {
    menu,
    node: el("div.control", { hidden: options.length < 2 }, label, el("div.row", menu)),
  };
}

/** A long description folds after its first sentence, to keep the answer in sight. */
function description(about) {
  const [first, rest] = about.length > LONGEST_UNFOLDED ? about.split(/(?<=\.)\s+(.+)/s) : [about];
  const more = el(
    "details.about",
    el("summary", "Rules and assumptions"),
    el("p.muted", prose(rest)),
  );
  return [el("p.muted", prose(first)), rest && more];
}

function referenceCards(index, table, sql) {
  const download = (suffix, label) => {
    const file = `${table.name}.${suffix}`;
    return el("a.button", { href: `downloads/${encodeURIComponent(file)}`, download: file }, label);
  };
  const meaning = (column) => el("li", el("code", column.name), el("small", prose(column.about)));
  const spec = ([path, text], n) =>
    el(
      "details",
      { open: n === 0 },
      el("summary", el("code", path)),
      el("pre", { tabIndex: 0 }, text),
    );
  return [
    el(
      "div.split",
      sourcesCard(index, table),
      card(
        "Take the data",
        el("div.row", download("csv", "Download CSV"), download("parquet", "Download Parquet")),
        sql,
        el("small", "The SQL for this view. Run it with ", el("code", "pipeline sql"), "."),
      ),
    ),
    card("Columns", el("ul.plain", table.columns.map(meaning))),
    table.specs.length > 0 && card("The spec that made it", table.specs.map(spec)),
  ];
}

function openingColumn(table, name) {
  const { results } = table;
  return (
    results.find((c) => c.name === name) ?? results.find((c) => c.type === "fraction") ?? results[0]
  );
}

async function tablePage(index, entry, settings) {
  const table = await loadTable(entry);
  const intro = [el("small", table.game), el("h1", table.title), description(table.about)];
  if (!table.rows)
    return { title: table.title, content: [intro, el("p", "This table has no rows.")] };

  const wanted = new Map(settings);
  const [answer, meaning, aside] = [el("output", { id: "answer" }), el("div"), el("small")];
  const [chart, cells, sql] = [el("div.chart"), el("div"), el("pre.sql")];
  const chartCard = el("section.card", chart);
  const change = (entries, how) => {
    for (const [name, text] of entries) wanted.set(name, text);
    draw(how).catch(showFailure);
  };
  const pick = (row, column) =>
    change([...settingsOf(table, row), ...(column ? [["show-column", column.name]] : [])]);
  const controls = table.keys.map((key) =>
    keyControl(key, (text, how) => change([[key.name, text]], how)),
  );
  const shown = columnControl(table, () => change([["show-column", shown.menu.value]]));
  const formats = FORMATS.map((name) =>
    el("button", { value: name, onclick: () => change([["show-as", name]]) }, heading(name)),
  );
  let latest;

  async function draw(how) {
    const { row, options } = settle(table, wanted);
    const column = openingColumn(table, wanted.get("show-column"));
    const format = FORMATS.find((name) => name === wanted.get("show-as")) ?? FORMATS[0];
    const view = (latest = viewOf(table, column, row, format));
    const display = [...wanted].filter(([name]) => name.startsWith("show-"));
    remember(tableAddress(table.name, [...settingsOf(table, row), ...display]), how);
    controls.forEach((control, n) => control.update(options[n], row));
    shown.menu.value = column.name;
    for (const button of formats) button.ariaPressed = String(button.value === format);

    const [text, parts] = await Promise.all([
      fullText(table, column, row, format),
      grid(view, pick),
    ]);
    if (view !== latest) return;
    const p = column.values[row];
    answer.textContent = text;
    answer.className = text.length > 14 ? "long" : text.length > 8 ? "medium" : "";
    meaning.replaceChildren(...prose(column.about || column.name));
    const names = table.results.filter((other) => other.type === "text" && other !== column);
    const odds = column.isChance && p > 1e-300 && p <= 0.5 && `About 1 in ${oneIn(p)}`;
    aside.textContent = [odds, keysText(names, row)].filter(Boolean).join(" · ");
    sql.textContent = sqlOf(view);
    chartCard.hidden = view.kind === "none";
    showGrid(cells, parts);
    if (!chartCard.hidden) showChart(chart, view, pick);
  }

  return {
    title: table.title,
    draw,
    content: [
      intro,
      el(
        "div.split.lookup",
        el(
          "section.card",
          el("div.answer", meaning, answer, aside),
          controls.map((control) => control.node),
          shown.node,
          el("div.row.formats", { role: "group", ariaLabel: "Number format" }, formats),
        ),
        chartCard,
      ),
      card("Grid", cells),
      referenceCards(index, table, sql),
    ],
  };
}
