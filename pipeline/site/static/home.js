// The home page: the dataset's figures, and its tables by game.
"use strict";

function searchable(text) {
  return spaced(text).normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/** Names and titles are searched first. Descriptions count only if those give nothing. */
function search(tables, query) {
  const words = searchable(query).split(/\s+/);
  const matching = (parts) =>
    tables.filter((table) => {
      const text = searchable(parts(table).join(" "));
      return words.every((word) => text.includes(word));
    });
  // The initials let "d&d" find Dungeons & Dragons.
  const names = (t) => [t.name, t.title, t.game, t.game.replace(/(\S)\S*\s*/g, "$1")];
  const found = matching(names);
  return found.length ? found : matching((t) => [...names(t), t.about, ...t.columnNames]);
}

function gameCard([game, tables]) {
  const item = (table) =>
    el(
      "li",
      el("a", { href: tableAddress(table.name) }, table.title),
      el(
        "small",
        counted(table.rows, "row"),
        table.published > 0 && ` · ${counted(table.published, "value")} checked`,
      ),
    );
  return card(game, el("ul.plain", tables.map(item)));
}

function homePage(index, settings) {
  const games = el("div.games");
  const status = el("p.muted", { role: "status" });
  const box = el("input", {
    type: "search",
    ariaLabel: "Search games and tables",
    placeholder: "Search games and tables",
    value: settings.get("search") ?? "",
    oninput: () => {
      remember(`#/?${new URLSearchParams({ search: box.value })}`);
      list();
    },
  });
  function list() {
    const found = search(index.tables, box.value);
    const byGame = d3.groups(found, (table) => table.game).sort(([a], [b]) => a.localeCompare(b));
    games.replaceChildren(...byGame.map(gameCard));
    status.textContent = found.length
      ? `${counted(found.length, "table")} in ${counted(byGame.length, "game")}`
      : "No table matches. Try fewer words.";
  }
  list();
  const figure = (text, label) => el("div", el("b", text), el("small", label));
  return {
    content: [
      el("h1", index.title),
      el("p.muted", prose(index.about)),
      el(
        "div.counts",
        figure(grouped(index.counts.rows), "rows"),
        figure(grouped(index.counts.published_values), "published values checked"),
        figure(grouped(index.counts.errata), "errata"),
        figure(index.version, "version"),
      ),
      box,
      status,
      games,
    ],
  };
}
