// An outline: each heading, over the sentences chosen from its section.

import { element } from "./dom.js";
import { labelled, linesOf } from "./sentences.js";

/** Each section as a summary of its own. One that had no heading is named by its keywords. */
function sectionsOf(outline) {
  let parts = 0;
  return outline.sections.map(({ summary, heading, keywords, ...section }) => {
    const part = keywords.length ? `Part ${++parts}: ${keywords.join(", ")}` : null;
    return { ...section, text: summary, heading: heading || part, end: section.truncated ? "…" : "" };
  });
}

export function* outlineNodes(outline, find) {
  for (const section of sectionsOf(outline)) {
    const items = [...labelled(section, find)].map(([button, ...place]) => element("li", {}, button, section.end, ...place));
    const node = element("section", {}, section.heading ? element("h3", {}, section.heading) : "", element("ul", {}, ...items));
    node.style.setProperty("--level", section.level);
    yield node;
  }
}

/** As the command prints it. */
export function outlineText(outline) {
  const blocks = sectionsOf(outline).map((section) => {
    const lines = [section.heading, ...linesOf(section, section.end).map((line) => `- ${line}`)];
    return lines.filter(Boolean).map((line) => "  ".repeat(section.level - 1) + line).join("\n");
  });
  return [outline.title, ...blocks].filter(Boolean).join("\n\n");
}
