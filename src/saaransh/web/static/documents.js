// The open documents, as /api/read-file gives them. The editor holds one at a time.

import { followEdit } from "./article.js";
import { byId, element, fill } from "./dom.js";
import { commonEnds } from "./text.js";

const [text, title] = ["text", "title"].map(byId);
let documents = [{ text: "", title: "" }];
let current = 0;

export const openDocuments = () => documents;
export const shownDocument = () => documents[current];

/** `onShow` is called when the user turns to another of them. */
export function setDocuments(given, onShow) {
  const names = new Set();
  documents = given.map(({ notes, ...document }) => {
    let name = document.name;
    for (let copy = 2; names.has(name); copy++) name = `${document.name} (${copy})`;
    names.add(name);
    // As a text area keeps it. Only plain text has such line ends, and it has no places to move.
    return { ...document, name, text: document.text.replace(/\r\n?/g, "\n") };
  });
  const tab = ({ name }) => element("button", { type: "button", onclick: () => (showDocument(name), onShow()) }, name);
  fill(byId("documents"), documents.length > 1 ? documents.map(tab) : []);
  byId("documents").hidden = documents.length < 2;
  showDocument(documents[0].name);
}

export function showDocument(name) {
  current = documents.findIndex((document) => document.name === name);
  if (text.value !== shownDocument().text) text.value = shownDocument().text; // or Ctrl+Z would be lost
  title.value = shownDocument().title ?? "";
  for (const [at, tab] of [...byId("documents").children].entries()) tab.ariaPressed = at === current;
  followEdit();
  byId("paper").scrollTop = 0;
}

/** Take in what the editor now holds. */
export function takeEdit() {
  const before = shownDocument();
  const places = before.text === text.value ? {} : movedPlaces(before, text.value);
  documents = documents.with(current, { ...before, ...places, text: text.value, title: title.value });
  followEdit();
}

/** Pages, times and headings move with the text around them. An edited heading is prose again. */
function movedPlaces({ text: before, pages, times, headings }, after) {
  if (!pages && !times && !headings) return {};
  const [old, edited] = [[...before], [...after]]; // the server counts code points
  const [head, tail] = commonEnds(old, edited);
  const [end, shift] = [old.length - tail, edited.length - old.length];
  const move = (place) => ({ ...place, start: place.start >= end ? place.start + shift : Math.min(place.start, head) });
  const isWhole = ({ start, text }) => start >= end || start + [...text].length <= head;
  // What is typed at the very start is on the first page.
  const moveAll = (places) => places?.map((place) => (place.start ? move(place) : place));
  return { pages: moveAll(pages), times: moveAll(times), headings: headings?.filter(isWhole).map(move) };
}
