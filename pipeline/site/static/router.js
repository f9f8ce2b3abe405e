// Shows the page that the address names, as in `#/table/risk_battle?attackers=12`.
// A page is `{title, content, draw}`. `draw` runs once the content is in place, and on a resize.
"use strict";

const main = document.querySelector("main");
let currentPage;

function showFailure(error) {
  main.replaceChildren(
    el("h1", "This page cannot be shown"),
    el("p", { role: "alert" }, error.message),
  );
}

function pageAt(index, path, settings) {
  if (path === "") return homePage(index, settings);
  if (path === "errata") return errataPage(index, settings);
  if (path === "compare" && comparedEntry(index)) return comparePage(index, settings);
  const entry = index.tables.find((table) => tableAddress(table.name) === `#/${path}`);
  if (entry) return tablePage(index, entry, settings);
  const home = el("a", { href: "#/" }, "See all tables");
  return { title: "No such page", content: [el("h1", "There is no such page"), el("p", home)] };
}

function showFrame(index, path) {
  const link = (target, label) =>
    el("a", { href: `#/${target}`, ariaCurrent: target === path ? "page" : null }, label);
  const compare = comparedEntry(index) ? [link("compare", "Compare")] : [];
  document
    .querySelector("nav")
    .replaceChildren(link("", "Tables"), ...compare, link("errata", "Errata"));
  document.getElementById("brand").textContent = index.title;
  document.getElementById("edition").textContent =
    `${index.title}, version ${index.version}.${index.license && ` License: ${index.license}.`}`;
}

async function route({ isFirst = false } = {}) {
  const address = location.hash;
  const [path, query] = address.replace(/^#\/?/, "").split(/\?(.*)/s);
  const index = await load("index");
  const page = await pageAt(index, path, new URLSearchParams(query));
  if (address !== location.hash) return;
  currentPage = page;
  showFrame(index, path);
  document.title = [page.title, index.title].filter(Boolean).join(" · ");
  main.replaceChildren(el("div", page.content));
  scrollTo(0, 0);
  if (!isFirst) main.focus({ preventScroll: true });
  await page.draw?.();
}

let drawnWidth = innerWidth;
addEventListener("resize", () => {
  if (innerWidth !== drawnWidth) currentPage?.draw?.({ isSliding: true });
  drawnWidth = innerWidth;
});
addEventListener("hashchange", () => route().catch(showFailure));
route({ isFirst: true }).catch(showFailure);
