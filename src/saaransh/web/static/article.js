// The article: an editable text, over a copy of it that carries the marks.

import { byId, element, fill } from "./dom.js";
import { commonEnds, counted, direction, toUnits, withSpans, words } from "./text.js";

// A text area lays out all of its text at once, which takes seconds for a book.
const LONGEST_EDITABLE = 200_000;
const text = byId("text");
const marks = byId("marks");
// What `marks` holds: a text, and a node for each of its [start, end] spans.
let shown = { text: "", spans: [], nodes: [] };
let nodeOf = new Map(); // by the index of its sentence

function draw(source, spans, nodes) {
  shown = { text: source, spans, nodes };
  const isBook = source.length > LONGEST_EDITABLE;
  text.hidden = isBook;
  byId("read-only").hidden = !isBook;
  marks.classList.toggle("book", isBook);
  marks.setAttribute("aria-hidden", !isBook);
  const drawn = isBook && !spans.length ? source.slice(0, 5000) : source;
  const pieces = withSpans(drawn, spans, (_, index) => nodes[index]);
  fill(marks, isBook ? inBlocks(pieces) : pieces);
}

/** Blocks that the browser lays out only when they come into view, ending with a line if it can. */
function* inBlocks(pieces) {
  const block = [];
  for (const piece of pieces) {
    block.push(piece);
    if (block.length > (piece.endsWith?.("\n") ? 100 : 500)) yield element("div", {}, ...block.splice(0));
  }
  yield element("div", {}, ...block);
}

/** Follow an edit at once. Sentences that it left alone keep their marks until new ones come. */
export function followEdit() {
  const [before, after] = [shown.text, text.value];
  const [head, tail] = commonEnds(before, after);
  const [spans, nodes] = [[], []];
  for (const [index, [start, end]] of shown.spans.entries()) {
    if (end > head && start < before.length - tail) continue;
    const shift = end > head ? after.length - before.length : 0;
    spans.push([start + shift, end + shift]);
    nodes.push(shown.nodes[index]);
  }
  draw(after, spans, nodes);
  byId("paper").dir = direction(after);
  byId("starters").hidden = after !== "";
  byId("legend").hidden = after === "";
}

/** Mark some sentences of the text on show, and underline those whose index is in `second`. */
export function markArticle({ sentences = [], second, lang, isPartial } = {}) {
  const source = text.value;
  const spans = toUnits(source, sentences.map(({ start, end }) => [start, end]));
  if (shown.text !== source || String(shown.spans) !== String(spans)) {
    draw(source, spans, spans.map((span) => element("span", {}, source.slice(...span))));
  }
  const shade = shades(sentences);
  nodeOf = new Map(sentences.map(({ index }, at) => [index, shown.nodes[at]]));
  for (const { index, selected, score } of sentences) {
    const node = nodeOf.get(index);
    node.classList.toggle("chosen", selected);
    node.classList.toggle("second", second?.has(index) ?? false);
    node.classList.remove("found");
    node.style.setProperty("--score", `${shade.get(score)}%`);
  }
  byId("paper").lang = lang ?? "";
  byId("legend-second").hidden = !second;
  byId("legend-rest").hidden = isPartial;
  const sizes = [counted(words(source).length, "word"), counted(sentences.length, "sentence")];
  byId("article-size").textContent = lang ? sizes.slice(0, isPartial ? 1 : 2).join(" · ") : "";
}

/** Each score's rank from 0 to 100, since every method scores on a scale of its own. */
function shades(sentences) {
  const scores = [...new Set(sentences.map(({ score }) => score))].sort((a, b) => a - b);
  return new Map(scores.map((score, rank) => [score, (100 * rank) / (scores.length - 1 || 1)]));
}

export function findSentence(index) {
  marks.querySelector(".found")?.classList.remove("found");
  const jump = text.hidden || matchMedia("(prefers-reduced-motion)").matches;
  nodeOf.get(index)?.classList.add("found");
  nodeOf.get(index)?.scrollIntoView({ block: "center", behavior: jump ? "auto" : "smooth" });
}
