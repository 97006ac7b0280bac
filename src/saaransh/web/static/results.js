// Asks the server about the article as it stands, and shows the answers.

import { markArticle } from "./article.js";
import { Card } from "./card.js";
import { options, showDetected } from "./controls.js";
import { byId, element, fill, showProblem } from "./dom.js";
import { oneAtATime, post } from "./server.js";
import { direction } from "./text.js";

const cards = [new Card(), new Card()];
// What the keywords on show were found in.
let keywordsOf = {};

const article = () => ({ text: byId("text").value, lang: byId("lang").value || null });

export const refresh = oneAtATime(async () => {
  const asked = article();
  const methods = [byId("method").value, byId("second").value].filter(Boolean);
  byId("summaries").setAttribute("aria-busy", true);
  try {
    const results = asked.text.trim() ? await Promise.all(methods.map((m) => summarize(asked, m))) : [];
    if (asked.text !== article().text) return; // an edit has asked again
    showProblem(null);
    show(methods, results);
    await showKeywords(asked);
  } catch (error) {
    show(methods, []);
    showKeywords({ text: "" });
    showProblem(error.message, error.status < 500 ? null : refresh);
  } finally {
    byId("summaries").setAttribute("aria-busy", false);
  }
});

async function summarize(asked, method) {
  const summary = await post("summarize", { ...asked, title: byId("title").value, ...options(), method });
  const reference = byId("reference").value;
  if (!reference.trim()) return { summary };
  const [scores, shared] = await Promise.all([
    post("rouge", { candidates: [summary.text], references: [reference] }),
    post("shared-words", { candidate: summary.text, reference }),
  ]);
  return { summary, scoring: { scores, referenceText: reference, ...shared } };
}

function show(methods, results) {
  const comparing = methods.length > 1;
  document.querySelector("main").classList.toggle("comparing", comparing);
  cards[1].node.hidden = !comparing;
  for (const [at, method] of methods.entries()) {
    cards[at].show(comparing ? method : "Summary", results[at]?.summary, results[at]?.scoring);
  }
  markArticle(results.map(({ summary }) => summary));
  showDetected(results[0]?.summary.lang);
  byId("reference").lang = byId("paper").lang;
}

async function showKeywords(asked) {
  const chips = byId("keywords");
  if (asked.text !== keywordsOf.text || asked.lang !== keywordsOf.lang) {
    const { keywords } = asked.text.trim() ? await post("keywords", asked) : { keywords: [] };
    keywordsOf = asked;
    fill(chips, keywords.map(keywordButton));
    chips.dir = direction(asked.text);
    byId("keywords-panel").hidden = !keywords.length;
  }
  for (const chip of chips.children) {
    chip.setAttribute("aria-pressed", chip.textContent === byId("query").value);
  }
}

function keywordButton(keyword) {
  const onclick = () => {
    byId("query").value = byId("query").value === keyword ? "" : keyword;
    refresh();
  };
  return element("button", { type: "button", lang: byId("paper").lang, onclick }, keyword);
}
