// Builds the page's elements. Text always becomes a text node, and is never parsed as markup.
"use strict";

/** `el("p.muted", {id: "x"}, "text", child)`. Properties are optional; empty children are left out. */
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  if (children[0]?.constructor === Object) Object.assign(node, children.shift());
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

/** A spec's prose, with what stands between backticks set as code. */
function prose(text) {
  return (text ?? "").split(/`([^`]+)`/).map((part, n) => (n % 2 ? el("code", part) : part));
}

function card(title, ...children) {
  return el("section.card", el("h2", title), ...children);
}

function spaced(name) {
  return name.replaceAll("_", " ");
}

function heading(name) {
  return spaced(name).replace(/^./, (first) => first.toUpperCase());
}

function tableAddress(name, settings = []) {
  const query = String(new URLSearchParams(settings));
  return `#/table/${encodeURIComponent(name)}${query && "?"}${query}`;
}

/** Keep the selection in the address without adding a step to the history. */
const remember = (() => {
  // Browsers limit how often the address may change, and a slider would pass that limit.
  const pause = 350;
  let timer;
  addEventListener("hashchange", () => clearTimeout(timer));
  return (address, { isSliding = false } = {}) => {
    const write = () => history.replaceState(null, "", address);
    clearTimeout(timer);
    if (isSliding) timer = setTimeout(write, pause);
    else write();
  };
})();
