// Loads the files in data/. Each is a script that calls `provide`, which also works from file://.
"use strict";

const requests = new Map();
const provided = new Map();

function provide(name, value) {
  provided.set(name, value);
}

function load(name) {
  if (!requests.has(name)) {
    const script = document.createElement("script");
    script.src = `data/${name.split("/").map(encodeURIComponent).join("/")}.js`;
    const loaded = new Promise((resolve, reject) => {
      script.onload = () => resolve(provided.get(name));
      script.onerror = () => {
        requests.delete(name);
        reject(new Error(`The file data/${name}.js did not load. Reload the page to try again.`));
      };
    });
    requests.set(name, loaded);
    document.head.append(script);
  }
  return requests.get(name);
}

/** A table's entry in the index, with its columns. A row is a position in each column's values. */
async function loadTable(entry) {
  const table = { ...entry, ...(await load(`tables/${entry.name}`)) };
  table.keys = table.columns.filter((column) => column.isKey);
  table.results = table.columns.filter((column) => !column.isKey);
  return table;
}

/** The exact fraction in a cell, or null if the value is no fraction. */
async function loadExact(table, column, row) {
  const size = table.rowsPerExactFile;
  const name = `exact/${table.name}.${table.columns.indexOf(column)}.${Math.floor(row / size)}`;
  return (await load(name))[row % size];
}
