// A table's digest: its largest stories, and the files that hold them all.

import { button, byId, element, fill, save } from "./dom.js";
import { forThePage } from "./server.js";
import { counted, direction } from "./text.js";

const SHOWN_STORIES = 20;

export function showDigest({ digest, name, html, markdown }) {
  fill(byId("table-downloads"), [
    button("Download as a web page", { id: "digest-html", className: "primary", onclick: () => save(`${name}.html`, html) }),
    button("Markdown", { onclick: () => save(`${name}.md`, markdown) }),
    button("JSON", { onclick: () => save(`${name}.json`, `${JSON.stringify(digest)}\n`) }),
  ]);
  const stories = digest.stories.filter(({ summary }) => summary);
  const more = stories.length - SHOWN_STORIES;
  fill(byId("table-result"), [
    ...digest.notes.map((note) => element("p", { className: "quiet" }, forThePage(note))),
    ...stories.slice(0, SHOWN_STORIES).map(storyNode),
    more > 0 ? element("p", { className: "quiet" }, `The downloads have ${more.toLocaleString("en")} more.`) : "",
  ]);
}

function storyNode({ title, ids, languages, keywords, lang = "", summary, sentences, truncated }) {
  const prose = { className: "prose", lang, dir: direction(summary) };
  const facts = [counted(ids.length, "article"), counted(Object.keys(languages).length, "language"), keywords.join(", ")];
  const cited = ({ text, source }) => [truncated ? summary : text, element("bdi", { className: "place" }, `id ${source}`), " "];
  return element(
    "article",
    {},
    element("h3", prose, title),
    element("p", { className: "quiet" }, facts.filter(Boolean).join(" · ")),
    element("p", prose, ...sentences.flatMap(cited)),
  );
}
