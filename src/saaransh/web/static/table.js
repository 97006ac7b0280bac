// A table of articles. It is sent whole, and again whenever the options on show change.

import { chosenColumns, showColumns, showRows } from "./columns.js";
import { options, showDetected } from "./controls.js";
import { showDigest } from "./digest.js";
import { bringIntoView, button, byId, element, fill, save, showNotes, showProblem, switcher } from "./dom.js";
import { dropKeyword, refresh } from "./results.js";
import { forThePage, Latest, upload } from "./server.js";
import { counted, direction } from "./text.js";

// So that a drag of the slider sends the table once.
const PAUSE_MS = 400;
const [panel, progress] = ["table-job", "table-progress"].map(byId);
const running = new Latest();
const view = switcher(byId("table-view"), () => (followView(), run(make)));
let file = null;
let isPreviewed = false;

export const isTableOpen = () => file !== null;

byId("columns").oninput = () => (showRows(), showNotes(), refreshTable());
byId("table-details").oninput = refreshTable;
byId("table-retry").onclick = () => run(make);
byId("table-close").onclick = () => (closeTable(), showNotes(), refresh());
byId("table-cancel").onclick = () => {
  running.renew();
  showState("stopped", "Cancelled.");
};

export function openTable(dropped) {
  dropKeyword();
  setFile(dropped);
  byId("table-name").textContent = file.name;
  showColumns();
  view("rows");
  followView();
  showNotes();
  showProblem(null);
  run(make).then(() => file === dropped && bringIntoView(byId("table-downloads").hidden ? panel : byId("table-downloads")));
}

export function closeTable() {
  running.renew();
  setFile(null);
  showDetected();
}

function followView() {
  const isDigest = view() === "digest";
  document.querySelector("main").classList.toggle("digesting", isDigest);
  showRows();
  // A digest finds each article's language itself. The one that is chosen is the reader's.
  byId("lang").options[0].text = isDigest ? "Any language" : "Detect language";
}

function setFile(given) {
  [file, isPreviewed] = [given, false];
  document.querySelector("main").classList.toggle("tabling", isTableOpen());
  byId("article-heading").textContent = isTableOpen() ? "Table" : "Article";
}

export function refreshTable() {
  run(async (signal) => {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    signal.throwIfAborted();
    await make(signal);
  });
}

function showState(state, status) {
  panel.classList.toggle("failed", state === "failed");
  byId("table-status").textContent = status;
  progress.hidden = byId("table-cancel").hidden = state !== "running";
  byId("table-retry").hidden = state !== "failed" && state !== "stopped";
  byId("table-downloads").hidden = byId("table-result").hidden = state !== "done";
}

async function run(job) {
  const signal = running.renew();
  progress.removeAttribute("value");
  showState("running", "Reading…");
  try {
    await job(signal);
  } catch (error) {
    if (!signal.aborted) showState("failed", error.message);
  }
}

async function send(route, fields, signal) {
  if (!isPreviewed) {
    const preview = await upload("preview-table", file, {}, { signal });
    showColumns(preview);
    if (preview.problem && preview.columns.text) showNotes([forThePage(preview.problem)]);
    isPreviewed = true;
  }
  const onProgress = ({ rows, share }) => {
    progress.value = share;
    showState("running", `${counted(rows, "row")} so far…`);
  };
  const form = { ...options(), ...chosenColumns(), ...fields };
  return upload(route, file, form, { signal, onProgress, isResult: (event) => !("share" in event) });
}

async function make(signal) {
  if (view() === "rows") return summarizeRows(signal);
  showState("running", "Grouping the articles into stories…");
  const result = await send("digest-table", { date_order: byId("date-order").value }, signal);
  showDigest(result);
  showState("done", `${result.overview}.`);
}

async function summarizeRows(signal, format) {
  const fields = { format, keep_columns: true, details: byId("table-details").checked };
  const result = await send("summarize-table", fields, signal);
  if (format) saveTable(result);
  else showSummaries(result);
  const without = result.empty ? `, ${result.empty.toLocaleString("en")} of them without a summary` : "";
  showState("done", `${counted(result.rows, "row")} done${without}.`);
}

function saveTable({ name, file }) {
  const letters = atob(file);
  save(name, new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at)));
}

function showSummaries(result) {
  const { name, first, failures, empty, unmatched } = result;
  const extension = name.split(".").at(-1).toUpperCase();
  const forExcel = () => run((signal) => summarizeRows(signal, "xlsx"));
  fill(byId("table-downloads"), [
    button(`Download ${extension}`, { id: "table-download", className: "primary", onclick: () => saveTable(result) }),
    extension === "XLSX" ? "" : button("Download for Excel (XLSX)", { id: "table-excel", onclick: forExcel }),
  ]);
  const causes = failures.map(({ line, id, cause }) => `Line ${line}, id ${id}: ${forThePage(cause)}`);
  if (empty > failures.length) causes.push(`And ${empty - failures.length} more. With the box below ticked, the download gives every cause.`);
  if (unmatched) causes.push(`Nothing really matches the focus in ${counted(unmatched, "row")}.`);
  const row = ({ id, summary }) =>
    element("p", { className: "prose", dir: direction(summary) }, summary, element("bdi", { className: "place" }, `id ${id}`));
  fill(byId("table-result"), [
    element("ul", { id: "table-failures", hidden: !causes.length }, ...causes.map((cause) => element("li", {}, cause))),
    element("h3", { className: "quiet" }, "The first summaries"),
    ...first.filter(({ summary }) => summary).map(row),
  ]);
}
