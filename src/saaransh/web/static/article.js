// The article: an editable text, over a copy of it that carries the marks.

import { byId, element, fill } from "./dom.js";
import { counted, direction, toUnits, withSpans, words } from "./text.js";

const text = byId("text");
const marks = byId("marks");
// What `marks` holds: a text, and a node for each of its [start, end] spans.
let shown = { text: "", spans: [], nodes: [] };

function draw(source, spans, nodes) {
  shown = { text: source, spans, nodes };
  fill(marks, withSpans(source, spans, (_, index) => nodes[index]));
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
  const calm = matchMedia("(prefers-reduced-motion)").matches;
  shown.nodes[index]?.classList.add("found");
  shown.nodes[index]?.scrollIntoView({ block: "center", behavior: calm ? "auto" : "smooth" });
}
