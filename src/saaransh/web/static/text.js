// Text as the server counts it.

// Python's whitespace, which is not quite JavaScript's.
const WORD = /[^\p{White_Space}\x1c-\x1f]+/gu;

export const words = (text) => text.match(WORD) ?? [];

export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Ordered [start, end] pairs, from the server's code points to JavaScript's UTF-16 units. */
export function toUnits(text, spans) {
  let point = 0;
  let unit = 0;
  const advance = (offset) => {
    for (; point < offset; point++) unit += text.codePointAt(unit) > 0xffff ? 2 : 1;
    return unit;
  };
  return spans.map((span) => span.map(advance));
}

/** The text from `from` to `to`, with each span inside it passed through `wrap(text, index)`. */
export function* withSpans(text, spans, wrap, from = 0, to = text.length) {
  for (const [index, [start, end]] of spans.entries()) {
    if (end <= from || start >= to) continue;
    if (start > from) yield text.slice(from, start);
    yield wrap(text.slice(Math.max(start, from), Math.min(end, to)), index);
    from = Math.min(end, to);
  }
  if (from < to) yield text.slice(from, to);
}

/** By most letters, not the first: an Urdu article may open with a name in Latin letters. */
export function direction(text) {
  const letters = text.slice(0, 2000).match(/\p{L}/gu) ?? [];
  const leftward = letters.filter((letter) => /[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(letter));
  return 2 * leftward.length > letters.length ? "rtl" : "ltr";
}
