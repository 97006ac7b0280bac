// A table of articles: sent whole, with progress shown until its summaries come back.

import { options } from "./controls.js";
import { byId } from "./dom.js";
import { lines, upload } from "./server.js";
import { counted } from "./text.js";

const [panel, progress, link, column] = ["", "-progress", "-download", "-column"].map((part) => byId(`table${part}`));
let running = new AbortController();

function show(state, status) {
  panel.hidden = false;
  panel.classList.toggle("failed", state === "failed");
  byId("table-status").textContent = status.replace(" with --text-column", " here");
  byId("table-close").textContent = state === "running" ? "Cancel" : "Close";
  progress.hidden = state !== "running";
  link.hidden = state !== "done";
  column.hidden = !status.includes("--text-column");
}

function close() {
  running.abort();
  URL.revokeObjectURL(link.href);
  panel.hidden = true;
}

export async function summarizeTable(file, textColumn) {
  close();
  const { signal } = (running = new AbortController());
  byId("table-name").textContent = file.name;
  byId("table-close").onclick = close;
  column.onsubmit = (event) => {
    event.preventDefault();
    summarizeTable(file, column.elements.column.value);
  };
  progress.removeAttribute("value");
  show("running", "Reading…");
  try {
    const response = await upload("summarize-table", { file, ...options(), text_column: textColumn }, signal);
    for await (const event of lines(response)) {
      if (event.detail) throw new Error(event.detail);
      if (event.file) return offer(event);
      progress.value = event.share;
      show("running", `${counted(event.rows, "row")} so far…`);
    }
    throw new Error("The server stopped before the table was done.");
  } catch (error) {
    if (!signal.aborted) show("failed", error.message);
  }
}

function offer({ name, file, rows, empty }) {
  const letters = atob(file);
  const bytes = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
  Object.assign(link, { href: URL.createObjectURL(new Blob([bytes])), download: name });
  show("done", `${counted(rows, "row")} done${empty ? `, ${empty} of them without a summary` : ""}.`);
}
