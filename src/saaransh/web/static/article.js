// The article: an editable text, over a copy of it that carries the marks.
//
// Marks are highlights of ranges. Elements around sentences would each have their width rounded,
// and now and then break a line elsewhere than the text area does.

import { byId, element, fill } from "./dom.js";
import { commonEnds, counted, direction, toUnits, words } from "./text.js";

// A text area lays out all of its text at once, which takes seconds for a book.
const LONGEST_EDITABLE = 200_000;
// A book's blocks, which the browser lays out only in view. Each ends with a line, if it can.
const BLOCK = /[^]{1,10000}$|[^]{5000,10000}\n|[^]{5000,10000}\s|[^]{1,10000}/gu;
const SHADES = 8; // page.css has a rule for each
const MOST_SHADED = 5000;
const [text, copy, paper] = ["text", "marks", "paper"].map(byId);
// The copy's text; its text nodes, with where each starts; and each {start, end, index, kinds} marked.
let shown = { text: "", blocks: [] };
let marks = [];

function draw(source) {
  const isBook = source.length > LONGEST_EDITABLE;
  text.hidden = isBook;
  byId("read-only").hidden = !isBook;
  copy.classList.toggle("book", isBook);
  copy.ariaHidden = !isBook;
  const pieces = isBook ? [...source.matchAll(BLOCK)] : [{ 0: source, index: 0 }];
  shown = { text: source, blocks: pieces.map((piece) => ({ node: new Text(piece[0]), start: piece.index })) };
  fill(copy, shown.blocks.map(({ node }) => (isBook ? element("div", {}, node) : node)));
}

function rangeOf({ start, end }) {
  const range = new Range();
  const [first, last] = [start, end - 1].map((unit) => shown.blocks.findLast((block) => block.start <= unit));
  range.setStart(first.node, start - first.start);
  range.setEnd(last.node, end - last.start);
  return range;
}

function paint() {
  CSS.highlights.clear();
  for (const mark of marks) {
    for (const kind of mark.kinds) {
      if (!CSS.highlights.has(kind)) CSS.highlights.set(kind, new Highlight());
      CSS.highlights.get(kind).add(new StaticRange(rangeOf(mark)));
    }
  }
}

/** Follow an edit at once. Sentences that it left alone keep their marks until new ones come. */
export function followEdit() {
  const [before, after] = [shown.text, text.value];
  const [head, tail] = commonEnds(before, after);
  marks = marks
    .filter(({ start, end }) => end <= head || start >= before.length - tail)
    .map((mark) => {
      const shift = mark.end > head ? after.length - before.length : 0;
      return { ...mark, start: mark.start + shift, end: mark.end + shift };
    });
  draw(after);
  paint();
  paper.dir = direction(after);
  byId("starters").hidden = after !== "";
  byId("legend").hidden = after === "";
}

/** Mark some sentences of the text on show, and underline those whose index is in `second`. */
export function markArticle({ sentences = [], second, lang, isPartial = false } = {}) {
  const spans = toUnits(shown.text, sentences.map(({ start, end }) => [start, end]));
  const isShaded = !isPartial && sentences.length <= MOST_SHADED;
  const shade = shades(isShaded ? sentences : []);
  marks = sentences.map(({ index, selected, score }, at) => {
    const kinds = [selected ? "chosen" : shade.get(score) && `shade-${shade.get(score)}`, second?.has(index) && "second"];
    return { index, start: spans[at][0], end: spans[at][1], kinds: kinds.filter(Boolean) };
  });
  paint();
  paper.lang = lang ?? "";
  byId("legend-second").hidden = !second;
  byId("legend-rest").hidden = !isShaded;
  const sizes = [counted(words(shown.text).length, "word"), counted(sentences.length, "sentence")];
  byId("article-size").textContent = lang ? sizes.slice(0, isPartial ? 1 : 2).join(" · ") : "";
}

/** Each score's shade, by its rank, since every method scores on a scale of its own. */
function shades(sentences) {
  const scores = [...new Set(sentences.map(({ score }) => score))].sort((a, b) => a - b);
  return new Map(scores.map((score, rank) => [score, Math.round((SHADES * rank) / (scores.length - 1 || 1))]));
}

export function findSentence(index) {
  const mark = marks.find((mark) => mark.index === index);
  if (!mark) return;
  const range = rangeOf(mark);
  CSS.highlights.set("found", Object.assign(new Highlight(range), { priority: 1 }));
  // A book's block has its true size only once it is in view.
  if (text.hidden) range.startContainer.parentNode.scrollIntoView();
  const middle = ({ top, height }) => top + height / 2;
  const top = middle(range.getBoundingClientRect()) - middle(paper.getBoundingClientRect());
  const jump = text.hidden || matchMedia("(prefers-reduced-motion)").matches;
  paper.scrollIntoView({ block: "nearest" });
  paper.scrollBy({ top, behavior: jump ? "auto" : "smooth" });
}
