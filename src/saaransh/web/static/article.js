// The article: an editable text, over a copy of it that carries the marks.

import { byId, element, fill } from "./dom.js";
import { counted, direction, toUnits, withSpans, words } from "./text.js";

// A text area lays out all of its text at once, which takes seconds for a book.
const LONGEST_EDITABLE = 200_000;
const text = byId("text");
const marks = byId("marks");
// What `marks` holds: a text, and a node for each of its [start, end] spans.
let shown = { text: "", spans: [], nodes: [] };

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
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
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

/** Mark the sentences of the first summary, and underline those of the second. */
export function markArticle([first, second]) {
  const source = text.value;
  const sentences = first?.sentences ?? [];
  const spans = toUnits(source, sentences.map(({ start, end }) => [start, end]));
  if (shown.text !== source || String(shown.spans) !== String(spans)) {
    draw(source, spans, spans.map((span) => element("span", {}, source.slice(...span))));
  }
  const shade = shades(sentences);
  for (const [index, node] of shown.nodes.entries()) {
    const { selected, score } = sentences[index];
    node.classList.toggle("chosen", selected);
    node.classList.toggle("second", second?.sentences[index].selected ?? false);
    node.classList.remove("found");
    node.style.setProperty("--score", `${shade.get(score)}%`);
  }
  byId("paper").lang = first?.lang ?? "";
  byId("legend-second").hidden = !second;
  byId("article-size").textContent = first
    ? `${counted(words(source).length, "word")} · ${counted(sentences.length, "sentence")}`
    : "";
}

/** Each score's rank from 0 to 100, since every method scores on a scale of its own. */
function shades(sentences) {
  const scores = [...new Set(sentences.map(({ score }) => score))].sort((a, b) => a - b);
  return new Map(scores.map((score, rank) => [score, (100 * rank) / (scores.length - 1 || 1)]));
}

export function findSentence(index) {
  marks.querySelector(".found")?.classList.remove("found");
  const jump = text.hidden || matchMedia("(prefers-reduced-motion)").matches;
  shown.nodes[index]?.classList.add("found");
  shown.nodes[index]?.scrollIntoView({ block: "center", behavior: jump ? "auto" : "smooth" });
}
