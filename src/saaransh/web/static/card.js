// One summary, with its scores against the reference.

import { findSentence } from "./article.js";
import { byId, element, fill, showProblem } from "./dom.js";
import { counted, direction, toUnits, withSpans, words } from "./text.js";

const METRICS = { rouge1: "ROUGE-1", rouge2: "ROUGE-2", rouge4: "ROUGE-4", rougeL: "ROUGE-L" };
const mark = (text) => element("mark", {}, text);

export class Card {
  constructor() {
    this.node = byId("card").content.firstElementChild.cloneNode(true);
    this.part(".copy").onclick = () => this.copy();
    this.part(".download").onclick = () => this.download();
    byId("summaries").append(this.node);
  }

  part(selector) {
    return this.node.querySelector(selector);
  }

  show(heading, summary, scoring) {
    this.summary = summary;
    this.part("h2").textContent = heading;
    this.part(".copy").disabled = this.part(".download").disabled = !summary;
    this.part(".note").textContent = note(summary);
    this.part(".scores").hidden = !scoring;
    const chosen = summary?.sentences.filter(({ selected }) => selected);
    this.part(".size").textContent = summary
      ? `${counted(words(summary.text).length, "word")} · ${counted(chosen.length, "sentence")}`
      : "";
    const sentences = summary ? sentenceButtons(summary.text, chosen, scoring?.candidate) : [];
    this.write(".summary", summary?.text ?? "", sentences);
    if (scoring) this.showScores(scoring);
  }

  write(selector, text, children) {
    Object.assign(this.part(selector), { lang: this.summary?.lang ?? "", dir: direction(text) });
    fill(this.part(selector), children);
  }

  showScores({ scores, referenceText: text, reference }) {
    const rows = Object.entries(METRICS).map(([metric, name]) => {
      const { precision, recall, f1 } = scores[metric];
      const cells = [precision, recall, f1].map((value) => element("td", {}, (100 * value).toFixed(1)));
      return element("tr", {}, element("th", { scope: "row" }, name), ...cells);
    });
    fill(this.part("tbody"), rows);
    this.write(".reference", text, withSpans(text, toUnits(text, reference), mark));
  }

  async copy() {
    const button = this.part(".copy");
    try {
      await navigator.clipboard.writeText(this.summary.text);
    } catch {
      // Browsers give the clipboard only to localhost and HTTPS.
      getSelection().selectAllChildren(this.part(".summary"));
      if (!document.execCommand("copy")) return showProblem("Press Ctrl+C to copy the selected summary.");
    }
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  }

  download() {
    const file = new Blob([this.summary.text, "\n"], { type: "text/plain;charset=utf-8" });
    const href = URL.createObjectURL(file);
    element("a", { href, download: `summary-${this.summary.method}.txt` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}

function note(summary) {
  if (!summary) return "The summary appears here as you paste or type.";
  return [
    summary.truncated ? "No whole sentence fits this length, so the best one was cut." : "",
    summary.query_matched === false ? "Nothing matches the focus, so this is the plain summary." : "",
  ].join(" ").trim();
}

/** The summary's own text, cut into its sentences. A <button> could not wrap with the line. */
function* sentenceButtons(text, chosen, shared = []) {
  const spans = toUnits(text, shared);
  let start = 0;
  for (const sentence of chosen) {
    const end = Math.min(start + words(sentence.text).join(" ").length, text.length);
    const button = element("span", { tabIndex: 0, title: "Find in the article" });
    button.setAttribute("role", "button");
    fill(button, withSpans(text, spans, mark, start, end));
    button.onclick = () => findSentence(sentence.index);
    button.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      button.click();
    };
    if (start) yield " ";
    yield button;
    start = end + 1;
  }
}
