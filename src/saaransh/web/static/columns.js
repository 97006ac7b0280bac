// A table's first rows, and the choice of which column is what.

import { byId, element, fill } from "./dom.js";

const selects = () => [...byId("columns").querySelectorAll("select[name]")];
const inUse = () => selects().filter((select) => select.checkVisibility());
const NONE = { text: "choose…", id: "row numbers" };
let preview = { names: [], rows: [] };

export function showColumns(given = { names: [], rows: [], columns: {} }) {
  preview = given;
  for (const select of selects()) {
    const names = [...new Set(given.names.filter(Boolean))];
    fill(select, [new Option(NONE[select.name] ?? "none", ""), ...names.map((name) => new Option(name, name))]);
    select.value = given.columns[select.name] ?? "";
    select.disabled = !names.length;
  }
  showRows();
}

export function showRows() {
  const used = inUse().map(({ value }) => value).filter(Boolean);
  const cell = (tag) => (text, at) =>
    element(tag, { className: used.includes(preview.names[at]) ? "used" : "" }, element("div", { dir: "auto" }, text));
  const row = (cells, tag) => element("tr", {}, ...cells.map(cell(tag)));
  fill(byId("preview"), [row(preview.names, "th"), ...preview.rows.map((cells) => row(cells, "td"))]);
}

/** The form's fields for exactly the columns on show. Throws if the articles have none. */
export function chosenColumns() {
  const fields = { without: [] };
  for (const { name, value } of inUse()) {
    if (value) fields[`${name}_column`] = value;
    else fields.without.push(name);
  }
  if (!fields.text_column) throw Object.assign(new Error("Under Columns, choose the one with the articles."), { status: 422 });
  return fields;
}
