// Sources, their verdicts, and the page of errata.
"use strict";

const VERDICTS = {
  agrees: ["agrees", "agree"],
  truncated: ["agrees if cut off, not rounded", "agree if cut off, not rounded"],
  simulated: ["is within a simulation's error", "are within a simulation's error"],
  erratum: ["is an erratum", "are errata"],
};

/** Only a web address becomes a link. */
function citation(index, id) {
  const source = index.sources.find((cited) => cited.id === id) ?? {};
  const title = source.title || id;
  const credit = [source.author, source.year].filter(Boolean).join(", ");
  const isWeb = /^https?:\/\//i.test(source.path ?? "");
  const link = isWeb && el("a", { href: source.path, rel: "noopener noreferrer" }, title);
  return [link || title, credit && ` (${credit})`];
}

function sourcesCard(index, table) {
  const item = ([id, verdicts]) => {
    const counts = Object.entries(verdicts).map(([name, n]) => counted(n, ...VERDICTS[name]));
    const found = counts.length ? `Of its values, ${counts.join("; ")}.` : "No value was checked.";
    return el("li", citation(index, id), el("small", found));
  };
  const errata = `#/errata?${new URLSearchParams({ table: table.name })}`;
  return card(
    "Sources and verdicts",
    !table.published && el("p.muted", "No published value was checked against this table."),
    el(
      "ul.plain",
      table.sources.map(item),
      table.errata > 0 && el("li", el("a", { href: errata }, "See this table's errata")),
    ),
  );
}

function erratumCard(index, erratum) {
  const table = index.tables.find((entry) => entry.name === erratum.table_name);
  const pairs = erratum.key ? erratum.key.split(/, (?=[^\s=,]+=)/) : [];
  const settings = pairs.map((pair) => pair.split(/=(.*)/s, 2));
  const href = tableAddress(table.name, [...settings, ["show-column", erratum.column_name]]);
  return el(
    "article.card",
    el("h2", el("a", { href }, table.title)),
    el("small", [table.game, erratum.key, erratum.column_name].filter(Boolean).join(" · ")),
    el(
      "div.versus",
      el("div", el("small", "Printed"), el("b.printed", erratum.published)),
      el("div", el("small", "Exact"), exactFigure(erratum)),
    ),
    el("p", prose(erratum.note)),
    el("small", "Source: ", citation(index, erratum.source)),
  );
}

/** The exact value, and beside it the same in the unit that the source used. */
function exactFigure({ exact, published, note }) {
  if (exact === null) return "No exact fraction: see the table.";
  if (!/^-?\d+\/\d+$/.test(exact)) return el("b", exact);
  const value = fractionValue(exact);
  const isPercent = published.includes("%") || /Printed as a percentage/.test(note);
  const isChance = value > 0 && value <= 1;
  let near = isPercent ? `${numberText(100 * value)}%` : numberText(value);
  if (isChance && (near === "100%" || near === "1"))
    near = chanceText(Math.min(value, 1 - 1e-9), "percent");
  return [el("b", { title: exact }, abridged(exact)), el("span.muted", ` ≈ ${near}`)];
}

async function errataPage(index, settings) {
  const only = settings.get("table");
  const errata = (await load("errata")).filter((erratum) => !only || erratum.table_name === only);
  const { errata: wrong, published_values: checked } = index.counts;
  return {
    title: "Errata",
    content: [
      el("h1", "Errata"),
      el(
        "p.muted",
        `Published values that differ from the exact ones: ${grouped(wrong)} of the `,
        `${grouped(checked)} checked.`,
      ),
      only &&
        el(
          "p",
          "These are for ",
          el("code", only),
          ". ",
          el("a", { href: "#/errata" }, "Show all"),
        ),
      el(
        "div.split",
        errata.map((erratum) => erratumCard(index, erratum)),
      ),
    ],
  };
}
