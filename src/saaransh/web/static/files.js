// Files that are dropped or opened: read one by one, with progress, until the user wants another.

import { byId, showProblem } from "./dom.js";
import { forThePage, upload } from "./server.js";
import { arriving, languageAhead, load } from "./sources.js";
import { openTable } from "./table.js";

const [panel, progress] = ["reading", "reading-progress"].map(byId);

export function setUpFiles(settings) {
  const picker = byId("file");
  byId("open").onclick = () => picker.click();
  byId("reading-cancel").onclick = () => arriving.renew();
  picker.onchange = () => {
    openFiles([...picker.files], settings);
    picker.value = "";
  };
  document.ondragover = document.ondragleave = document.ondrop = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    // Passing from one element to another is a "dragleave" too.
    byId("drop").hidden = event.type === "drop" || (event.type === "dragleave" && !event.relatedTarget);
    if (event.type !== "drop") return;
    const folder = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).find((entry) => entry?.isDirectory);
    if (folder) showProblem(`${folder.name} is a folder. Open it and drop its files, for one summary of them all.`);
    else openFiles([...event.dataTransfer.files], settings);
  };
}

function isTable({ name }, { table_extensions: tables, packed_extensions: packings }) {
  return tables.some((table) => ["", ...packings].some((packing) => name.toLowerCase().endsWith(table + packing)));
}

function openFiles(files, settings) {
  if (!files.length) return;
  const limit = settings.max_request_bytes;
  const [large, table] = [files.find(({ size }) => size > limit), files.find((file) => isTable(file, settings))];
  if (large) return showProblem(`${large.name} is over the limit of ${limit / 1e6} MB. Use the saaransh command for it.`);
  if (table && files.length > 1) return showProblem(`${table.name} is a table. Drop it alone, or drop only documents.`);
  if (!table) return readAll(files);
  arriving.renew();
  openTable(table);
}

async function readAll(files) {
  const [signal, lang] = [arriving.renew(), languageAhead()];
  const [documents, notes] = [[], []];
  signal.onabort = () => (panel.hidden = true);
  showProblem(null);
  try {
    for (const [at, file] of files.entries()) {
      byId("reading-name").textContent = files.length > 1 ? `${file.name} (${at + 1} of ${files.length})` : file.name;
      try {
        const document = await read(file, lang, signal);
        documents.push({ ...document, name: file.name });
        notes.push(...(document.notes ?? []).map(forThePage));
      } catch (error) {
        // One bad file does not cost the wait for the others.
        if (!(error.status < 500) || (!documents.length && at === files.length - 1)) throw error;
        notes.push(`Left out: ${error.message}`);
      }
    }
    load(documents, { notes, lang, reveal: true });
  } catch (error) {
    if (signal.aborted) return;
    panel.hidden = true;
    showProblem([...notes, error.message].join(" "), error.status < 500 ? null : () => readAll(files));
  }
}

function read(file, lang, signal) {
  panel.hidden = false;
  progress.removeAttribute("value");
  byId("reading-status").textContent = "Reading…";
  const onProgress = ({ done, total }) => {
    if (done) progress.value = done / total;
    byId("reading-status").textContent = `Reading page ${Math.min(done + 1, total)} of ${total} by OCR…`;
  };
  return upload("read-file", file, { lang, progress: true }, { signal, onProgress, isResult: (event) => "text" in event });
}
