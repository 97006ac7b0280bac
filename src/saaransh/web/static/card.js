// One summary or outline, with its scores against the reference.

import { byId, element, fill, save, showProblem } from "./dom.js";
import { outlineNodes, outlineText } from "./outline.js";
import { chosenOf, sentenceNodes, withSources } from "./sentences.js";
import { counted, direction, toUnits, withSpans, words } from "./text.js";

const METRICS = { rouge1: "ROUGE-1", rouge2: "ROUGE-2", rouge4: "ROUGE-4", rougeL: "ROUGE-L" };
const mark = (text) => element("mark", {}, text);

export class Card {
  /** `find` shows a sentence in its document. */
  constructor(find) {
    this.find = find;
    this.node = byId("card").content.firstElementChild.cloneNode(true);
    this.part(".copy").onclick = () => this.copy();
    this.part(".download").onclick = () => save(`summary-${this.summary.method}.txt`, `${this.text()}\n`);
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
    this.part(".size").textContent = summary
      ? `${counted(words(summary.text).length, "word")} · ${counted(chosenOf(summary).length, "sentence")}`
      : "";
    const toNodes = summary?.sections ? outlineNodes : sentenceNodes;
    this.write(".summary", summary?.text ?? "", summary ? toNodes(summary, this.find, scoring?.candidate) : []);
    if (scoring) this.showScores(scoring);
  }

  /** What the command prints. */
  text() {
    if (this.summary.sections) return outlineText(this.summary);
    return this.summary.sentences[0].source ? withSources(this.summary) : this.summary.text;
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
      await navigator.clipboard.writeText(this.text());
    } catch {
      // Browsers give the clipboard only to localhost and HTTPS.
      getSelection().selectAllChildren(this.part(".summary"));
      if (!document.execCommand("copy")) return showProblem("Press Ctrl+C to copy the selected summary.");
    }
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  }
}

function note(summary) {
  if (!summary) return "The summary appears here as you paste or type.";
  const cut = summary.query_matched ? "The match was cut to fit." : "No whole sentence fits this length, so the best one was cut.";
  return [
    summary.error,
    summary.truncated && cut,
    summary.query_matched === false && "Nothing really matches the focus.",
    summary.left_out && `This length has no room for ${counted(summary.left_out, "section")}.`,
  ].filter(Boolean).join(" ");
}
