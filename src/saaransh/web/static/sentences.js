// A summary's sentences, each of which leads to its place.

import { element, fill } from "./dom.js";
import { placeOf, toUnits, withSpans, words } from "./text.js";

const mark = (text) => element("mark", {}, text);

/** Of a summary, of a section, or of a whole outline. */
export const chosenOf = (summary) =>
  summary.sections?.flatMap(chosenOf) ?? summary.sentences.filter(({ selected }) => selected);

/** Each chosen sentence, with where it starts and ends in the summary's own text. */
function* pieces(summary) {
  let start = 0;
  for (const sentence of chosenOf(summary)) {
    const end = Math.min(start + words(sentence.text).join(" ").length, summary.text.length);
    yield { sentence, start, end };
    start = end + 1;
  }
}

function label(sentence) {
  const { source, section } = sentence;
  return (source ? [source, ...placeOf(sentence), section] : placeOf(sentence)).filter(Boolean).join(", ");
}

/** For each sentence, its button and any label of its place. A <button> could not wrap with the line. */
export function* labelled(summary, find, shared = []) {
  const spans = toUnits(summary.text, shared);
  for (const { sentence, start, end } of pieces(summary)) {
    const button = element("span", { tabIndex: 0, title: "Find in the article", role: "button" });
    fill(button, withSpans(summary.text, spans, mark, start, end));
    button.onclick = () => find(sentence);
    button.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      button.click();
    };
    yield label(sentence) ? [button, element("bdi", { className: "place" }, label(sentence))] : [button];
  }
}

/** One paragraph, or one for each sentence where they come from several documents. */
export function sentenceNodes(summary, find, shared) {
  const each = [...labelled(summary, find, shared)];
  if (summary.sentences[0]?.source) return each.map((nodes) => element("p", { dir: "auto" }, ...nodes));
  return each.flatMap((nodes, at) => (at ? [" ", ...nodes] : nodes));
}

/** A line for each sentence, as the command prints them. */
export const linesOf = (summary, end = "") =>
  [...pieces(summary)].map(({ sentence, ...piece }) => {
    const text = summary.text.slice(piece.start, piece.end) + end;
    return label(sentence) ? `${text} [${label(sentence)}]` : text;
  });

export const withSources = (summary) => linesOf(summary).join("\n");
