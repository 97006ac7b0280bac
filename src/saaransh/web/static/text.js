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

/** How many units two texts share at their start, and then at their end. */
export function commonEnds(before, after) {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return [head, tail];
}

/** A sentence's page and time, where it has them, as the command writes them. */
export function placeOf({ page, time }) {
  const place = page === undefined ? [] : [`page ${page}`];
  if (time === undefined) return place;
  const [hours, minutes, seconds] = [time / 3600, (time / 60) % 60, time % 60].map(Math.floor);
  const padded = (number) => String(number).padStart(2, "0");
  return [...place, `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds)}`];
}

export const isOnlyLinks = (text) => /^(\s*<?((https?|file):\/\/|www\.)\S+(?!\S))+\s*$/i.test(text);
