// Asks the server about the documents as they stand, and shows the answers.

import { findSentence, markArticle } from "./article.js";
import { Card } from "./card.js";
import { options, showDetected } from "./controls.js";
import { openDocuments, showDocument, shownDocument } from "./documents.js";
import { bringIntoView, byId, element, fill, showProblem, switcher } from "./dom.js";
import { chosenOf } from "./sentences.js";
import { Latest, oneAtATime, post } from "./server.js";
import { direction, isOnlyLinks, words } from "./text.js";

const LINK_HINT =
  "That is a link, and this page fetches nothing. Open it and paste its text here, or save the page and drop the file.";
// A document of this many words offers its outline, as does one with several headings.
const LONG_WORDS = 500;
const cards = [new Card(find), new Card(find)];
const view = switcher(byId("view"), () => refresh());
const asking = new Latest();
// The summaries on show, and what the keywords on show were found in.
let summaries = [];
let keywordsOf = {};
let isAwaited = false;
let picked = null;

/** For other documents: the wait for the last ones ends, and on a phone the summary is brought into view. */
export function startAfresh({ reveal }) {
  asking.renew();
  view("summary");
  summaries = [];
  isAwaited = reveal;
  refresh();
}

export const refresh = oneAtATime(async () => {
  const [documents, { signal }] = [openDocuments(), asking];
  const text = documents.map(({ text }) => text).join("\n\n");
  const hasOutline = documents.length === 1 && (documents[0].headings?.length > 1 || words(text).length >= LONG_WORDS);
  byId("view").hidden = !hasOutline;
  const asOutline = view(hasOutline ? null : "summary") === "outline";
  const methods = [byId("method").value, byId("second").value].filter(Boolean);
  byId("summaries").setAttribute("aria-busy", true);
  try {
    if (isOnlyLinks(text)) throw Object.assign(new Error(LINK_HINT), { status: 422 });
    const asked = options();
    const ask = (method) => summarize(documents, { ...asked, method }, asOutline, signal);
    const results = text.trim() ? await Promise.all(methods.map(ask)) : [];
    if (documents !== openDocuments()) return; // an edit has asked again
    showOwnProblem(null);
    show(methods, results);
    await showKeywords({ text, lang: asked.lang }, signal);
  } catch (error) {
    if (signal.aborted) return;
    show(methods, []);
    showKeywords({ text: "" });
    showOwnProblem(error.message, error.status < 500 ? null : refresh);
  } finally {
    byId("summaries").setAttribute("aria-busy", false);
  }
});

let ownProblem = null;

/** A summary that arrives clears only its own problem, not that of a file dropped meanwhile. */
function showOwnProblem(cause, retry) {
  if (cause || byId("problem-cause").textContent === ownProblem) showProblem(cause, retry);
  ownProblem = cause;
}

async function summarize(documents, asked, asOutline, signal) {
  const [{ text, title, pages, times }] = documents;
  const isPlain = documents.length === 1 && !pages && !times;
  const [route, body] = asOutline
    ? ["outline", documents[0]]
    : isPlain
      ? ["summarize", { text, title }]
      : ["summarize-documents", { documents }];
  const summary = await post(route, { ...body, ...asked }, signal);
  const reference = byId("reference").value;
  if (!reference.trim()) return { summary };
  const [scores, shared] = await Promise.all([
    post("rouge", { candidates: [summary.text], references: [reference] }, signal),
    post("shared-words", { candidate: summary.text, reference }, signal),
  ]);
  return { summary, scoring: { scores, referenceText: reference, ...shared } };
}

function show(methods, results) {
  const comparing = methods.length > 1;
  document.querySelector("main").classList.toggle("comparing", comparing);
  cards[1].node.hidden = !comparing;
  summaries = results.map(({ summary }) => summary);
  for (const [at, method] of methods.entries()) {
    const kind = summaries[at]?.sections ? "Outline" : "Summary";
    cards[at].show(comparing ? method : kind, summaries[at], results[at]?.scoring);
  }
  markShown();
  showDetected(summaries[0]?.lang);
  byId("reference").lang = byId("paper").lang;
  if (isAwaited && results.length) bringIntoView(cards[0].node);
  isAwaited = false;
}

/** Marks the document that is in the editor. An outline knows only the sentences that it chose. */
export function markShown() {
  const [first, second] = summaries;
  if (!first) return markArticle();
  const others = second ? chosenOf(second) : [];
  const unchosen = others.map((sentence) => ({ ...sentence, selected: false }));
  const byIndex = (sentences) => [...new Map(sentences.map((each) => [each.index, each])).values()];
  const all = first.sentences ?? byIndex([...unchosen, ...chosenOf(first)]).sort((a, b) => a.start - b.start);
  markArticle({
    sentences: all.filter(({ source }) => !source || source === shownDocument().name),
    second: second && new Set(others.map(({ index }) => index)),
    lang: first.lang,
    isPartial: !first.sentences,
  });
}

function find({ source, index }) {
  if (source && source !== shownDocument().name) {
    showDocument(source);
    markShown();
  }
  findSentence(index);
}

async function showKeywords(asked, signal) {
  const chips = byId("keywords");
  if (asked.text !== keywordsOf.text || asked.lang !== keywordsOf.lang) {
    const { keywords } = asked.text.trim() ? await post("keywords", asked, signal) : { keywords: [] };
    keywordsOf = asked;
    fill(chips, keywords.map(keywordButton));
    chips.dir = direction(asked.text);
    byId("keywords-panel").hidden = !keywords.length;
  }
  for (const chip of chips.children) chip.ariaPressed = chip.textContent === byId("query").value;
}

/** A keyword belongs to the article that it came from, as a typed focus does not. */
export function dropKeyword() {
  if (byId("query").value === picked) byId("query").value = "";
}

function keywordButton(keyword) {
  const onclick = () => {
    byId("query").value = byId("query").value === keyword ? "" : keyword;
    picked = keyword;
    refresh();
  };
  return element("button", { type: "button", lang: byId("paper").lang, onclick }, keyword);
}
