// Where an article comes from: typing, a sample or a file.

import { followEdit } from "./article.js";
import { byId, element, showProblem } from "./dom.js";
import { refresh } from "./results.js";
import { request, upload } from "./server.js";
import { summarizeTable } from "./table.js";

// Chromium knows what the other languages call themselves.
const OWN_NAMES = { ne: "नेपाली", or: "ଓଡ଼ିଆ" };
const [text, title, undo] = ["text", "title", "undo"].map(byId);
// The last sample or file put in. Anything else in the editor is the user's own work.
let loaded = { text: "", title: "" };

export function setUpSources(settings) {
  text.oninput = edited;
  text.onbeforeinput = () => {
    // A headline that came with one article must not steer the summary of the next.
    const replacingAll = text.value && text.selectionEnd - text.selectionStart === text.value.length;
    if (replacingAll && title.value === loaded.title) title.value = "";
  };
  title.oninput = refresh;
  byId("clear").onclick = () => {
    load({ text: "" });
    text.focus();
  };
  setUpSamples(settings);
  setUpFiles(settings);
  edited();
}

function edited() {
  followEdit();
  refresh();
}

function load(article) {
  const before = { text: text.value, title: title.value, reference: byId("reference").value };
  if (before.text && before.text !== loaded.text) {
    undo.hidden = false;
    undo.onclick = () => {
      undo.hidden = true;
      load(before);
      loaded = { text: "", title: "" };
    };
  }
  text.value = article.text;
  title.value = article.title ?? "";
  byId("reference").value = article.reference ?? "";
  byId("notes").textContent = article.notes?.join(" ") ?? "";
  byId("notes").hidden = !article.notes;
  byId("lang").value = byId("query").value = "";
  loaded = { text: text.value, title: title.value };
  edited();
  byId("paper").scrollTop = 0;
}

function setUpSamples({ languages, samples }) {
  const select = byId("sample");
  for (const { code, name } of languages.filter(({ code }) => samples.includes(code))) {
    const ownName = OWN_NAMES[code] ?? new Intl.DisplayNames(code, { type: "language" }).of(code);
    const onclick = () => loadSample(code);
    byId("sample-buttons").append(element("button", { type: "button", lang: code, title: name, onclick }, ownName));
    select.add(new Option(name, code));
  }
  select.onchange = () => select.value && loadSample(select.value);
  // It keeps its value while it has the focus, so that arrow keys can step through the samples.
  select.onblur = () => (select.value = "");
}

async function loadSample(code) {
  try {
    const [title, ...body] = (await (await request(`samples/${code}.txt`)).text()).split("\n");
    load({ title, text: body.join("\n").trim() });
  } catch (error) {
    showProblem(error.message);
  }
}

function setUpFiles(settings) {
  const picker = byId("file");
  byId("open").onclick = () => picker.click();
  picker.onchange = () => {
    openFiles([...picker.files], settings);
    picker.value = "";
  };
  document.ondragover = document.ondragleave = document.ondrop = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    byId("drop").hidden = event.type !== "dragover";
    if (event.type === "drop") openFiles([...event.dataTransfer.files], settings);
  };
}

async function openFiles([file, ...others], { table_extensions: tables, max_request_bytes: limit }) {
  if (!file) return;
  if (others.length) return showProblem("Drop one file at a time. Many articles can go in one table.");
  if (file.size > limit) {
    return showProblem(`${file.name} is over the limit of ${limit / 1e6} MB. Use the saaransh command for it.`);
  }
  showProblem(null);
  const name = file.name.toLowerCase().replace(/\.gz$/, "");
  if (tables.some((extension) => name.endsWith(extension))) return summarizeTable(file);
  byId("open").textContent = "Reading…";
  try {
    load(await (await upload("read-file", { file })).json());
  } catch (error) {
    showProblem(error.message);
  } finally {
    byId("open").textContent = "Open file";
  }
}
