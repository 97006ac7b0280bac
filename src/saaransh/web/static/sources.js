// What is in the editor: typed, pasted, a sample or files. The user's own work is never lost.

import { openDocuments, setDocuments, shownDocument, takeEdit } from "./documents.js";
import { byId, element, showNotes, showProblem } from "./dom.js";
import { markShown, refresh, startAfresh } from "./results.js";
import { Latest, request } from "./server.js";
import { closeTable } from "./table.js";
import { commonEnds, words } from "./text.js";

// Chromium knows what the other languages call themselves.
const OWN_NAMES = { ne: "नेपाली", or: "ଓଡ଼ିଆ" };
// What was set for one article, and must not steer the next.
const SETTINGS = ["reference", "query", "lang"];
// An edit that leaves less than this share of a text has replaced it.
const KEPT_SHARE = 0.1;
const [text, undo] = ["text", "undo"].map(byId);
/** Whatever is on its way into the editor. */
export const arriving = new Latest();
// The sample or files as they were put in, unless the editor holds the user's own text.
let loaded = null;
// Work that was put aside, with the next to come back last; and what the last paste replaced.
const aside = [];
let replaced = null;

export function setUpSources(settings) {
  let wasAllSelected = false;
  text.onbeforeinput = () => {
    wasAllSelected = !(text.value.slice(0, text.selectionStart) + text.value.slice(text.selectionEnd)).trim();
  };
  text.oninput = ({ inputType }) => {
    edited(wasAllSelected && !inputType?.startsWith("history"));
    wasAllSelected = false;
  };
  byId("title").oninput = () => (takeEdit(), refresh());
  byId("clear").onclick = () => {
    load([{ text: "" }]);
    text.focus();
  };
  undo.onclick = () => {
    const work = aside.pop();
    if (hasWork()) aside.unshift(snapshot());
    restore(work);
  };
  setUpSamples(settings);
  takeEdit(); // what was typed while the page loaded
  refresh();
}

function edited(wasAllSelected) {
  const [before, after] = [shownDocument().text, text.value];
  const [head, tail] = commonEnds(before, after);
  const isPaste = words(after.slice(head, after.length - tail)).length > 1;
  const isReplaced = words(before).length > 1 && (wasAllSelected || head + tail < KEPT_SHARE * before.length);
  if (replaced?.text === after && before !== after) {
    restore(replaced); // by Ctrl+Z
  } else if (isReplaced && before !== after) {
    const old = { ...snapshot(), text: before };
    restore({ documents: [{ text: after }], settings: {}, loaded: null }, isPaste);
    replaced = old;
  } else {
    takeEdit();
    if (isPaste && !before.trim()) {
      arriving.renew();
      startAfresh({ reveal: true });
    } else refresh();
  }
}

const snapshot = () => ({
  documents: openDocuments(),
  settings: Object.fromEntries(SETTINGS.map((id) => [id, byId(id).value])),
  notes: [...byId("notes").children].map(({ textContent }) => textContent),
  loaded,
});

const isBlank = (documents) => documents.every(({ text }) => !text.trim());

function hasWork() {
  const wording = (documents) => documents.map(({ text }) => words(text).join(" ")).join("\n");
  return !isBlank(openDocuments()) && (!loaded || wording(loaded) !== wording(openDocuments()));
}

function restore(work, reveal = false) {
  arriving.renew();
  closeTable();
  setDocuments(work.documents, markShown);
  for (const id of SETTINGS) byId(id).value = work.settings[id] ?? "";
  showNotes(work.notes);
  showProblem(null);
  [loaded, replaced] = [work.loaded, null];
  undo.hidden = !aside.length;
  startAfresh({ reveal });
}

/** The language that was set for what comes next, rather than for the text in the editor. */
export const languageAhead = () => (isBlank(openDocuments()) ? byId("lang").value : "");

export function load(documents, { notes, lang, reveal } = {}) {
  // The user's own text comes back first, before any sample or file that they changed.
  if (hasWork()) aside[loaded ? "unshift" : "push"](snapshot());
  restore({ documents, settings: { lang }, notes, loaded: isBlank(documents) ? null : documents }, reveal);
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
  const signal = arriving.renew();
  try {
    const [title, ...body] = (await (await request(`samples/${code}.txt`, { signal })).text()).split("\n");
    load([{ title, text: body.join("\n").trim() }], { reveal: true });
  } catch (error) {
    if (!signal.aborted) showProblem(error.message, () => loadSample(code));
  }
}
