// The success curves of the role-playing systems on one chart.
"use strict";

const COMPARED = { table: "system_curve", columns: ["system", "difficulty", "p_success"] };

/** The index's entry for the table of curves, if the dataset has it. */
function comparedEntry(index) {
  return index.tables.find(
    ({ name, rows, columnNames }) =>
      name === COMPARED.table && rows > 0 && COMPARED.columns.every((c) => columnNames.includes(c)),
  );
}

async function comparePage(index, settings) {
  const table = await loadTable(comparedEntry(index));
  const [y, x, column] = COMPARED.columns.map((name) => table.columns.find((c) => c.name === name));
  const all = d3.range(table.rows);
  const wanted = new Map([[x.name, "0"], ...settings]);
  const hidden = new Set(settings.getAll("hide"));
  const [chart, ranking] = [el("div.chart"), el("tbody")];
  const control = keyControl(x, (text, how) => {
    wanted.set(x.name, text);
    draw(how);
  });
  const systems = distinct(y, all);
  const figures = systems.map(() => el("td"));
  ranking.append(
    ...systems.map((row, n) => {
      const toggle = ({ target }) => {
        hidden[target.checked ? "delete" : "add"](y.texts[row]);
        draw();
      };
      const box = el("input", {
        type: "checkbox",
        checked: !hidden.has(y.texts[row]),
        onchange: toggle,
      });
      return el("tr", el("td.text", el("label", box, " ", cellText(y, row))), figures[n]);
    }),
  );

  function draw(how) {
    const offered = distinct(x, all);
    const row = choose(x, offered, wanted.get(x.name));
    const query = new URLSearchParams([
      [x.name, x.texts[row]],
      ...[...hidden].map((s) => ["hide", s]),
    ]);
    remember(`#/compare?${query}`, how);
    control.update(offered, row);
    systems.forEach((system, n) => {
      const at = all.find((r) => y.texts[r] === y.texts[system] && x.texts[r] === x.texts[row]);
      figures[n].textContent = at === undefined ? "–" : cellText(column, at, "percent");
    });
    const rows = all.filter((r) => !hidden.has(y.texts[r]));
    const view = { table, column, row, rows, x, y, held: [], kind: "lines", format: "percent" };
    showChart(chart, { ...view, series: systems, isComparison: true }, (picked) => {
      wanted.set(x.name, x.texts[picked]);
      draw();
    });
  }

  return {
    title: "Compare",
    draw,
    content: [
      el("h1", table.title),
      el(
        "div.split.lookup",
        el("section.card", control.node, el("table", ranking)),
        el("section.card", chart),
      ),
      el("p.muted", prose(table.about)),
      el(
        "p",
        el("a", { href: tableAddress(table.name) }, "See the table, its spec and its downloads"),
      ),
    ],
  };
}
