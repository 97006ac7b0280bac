// The options. The browser remembers the length and the method between visits.

import { byId } from "./dom.js";

const SLIDERS = {
  words: { min: 10, max: 300, step: 5, value: 75 },
  sentences: { min: 1, max: 20, step: 1, value: 3 },
  chars: { min: 40, max: 2000, step: 20, value: 400 },
  ratio: { min: 5, max: 100, step: 5, value: 15 },
};
const [slider, amount, unit, method] = ["length", "amount", "unit", "method"].map(byId);

export function setUpControls(settings, onChange) {
  const saved = remembered();
  // Whether a neural method works is known only later. One that was chosen stays until then.
  const known = [...settings.methods, ...settings.neural_methods];
  const chosen = known.includes(saved.method) ? saved.method : settings.default_method;
  offerMethods([...new Set([...settings.methods, chosen])], chosen);
  for (const { code, name } of settings.languages) byId("lang").add(new Option(name, code));
  unit.value = Object.hasOwn(SLIDERS, saved.unit) ? saved.unit : "words";
  resetLength(saved.amount ?? "");

  slider.oninput = () => (amount.value = slider.value);
  amount.oninput = () => (slider.value = amount.value || SLIDERS[unit.value].value);
  unit.oninput = () => resetLength(SLIDERS[unit.value].value);
  byId("controls").onsubmit = (event) => event.preventDefault();
  byId("lang").oninput = onChange;
  byId("controls").oninput = () => {
    onChange();
    remembered({ method: method.value, unit: unit.value, amount: amount.validity.valid ? amount.value : "" });
  };
}

/** Offer these alone, with `fallback` chosen unless what was chosen is among them. */
export function offerMethods(names, fallback) {
  const [first, second] = [method.value, byId("second").value];
  const choices = () => names.toSorted().map((name) => new Option(name));
  method.replaceChildren(...choices());
  byId("second").replaceChildren(byId("second").options[0], ...choices());
  method.value = names.includes(first) ? first : fallback;
  byId("second").value = names.includes(second) ? second : "";
}

function resetLength(value) {
  const isShare = unit.value === "ratio";
  Object.assign(slider, SLIDERS[unit.value], value && { value });
  Object.assign(amount, isShare ? { min: 0, max: 100, step: "any" } : { min: 1, max: "", step: 1 }, { value });
}

/** What the box shows. An empty one leaves the length to the method, as the command does. */
function length() {
  const isShare = unit.value === "ratio";
  if (!amount.validity.valid || amount.valueAsNumber === 0) {
    const wanted = isShare ? "a percentage above 0 and up to 100" : "a whole number of 1 or more";
    throw Object.assign(new Error(`The length must be ${wanted}, or empty.`), { status: 422 });
  }
  if (!amount.value) return null;
  return isShare ? Number((amount.value / 100).toPrecision(12)) : amount.valueAsNumber;
}

function remembered(choices) {
  try {
    if (choices) localStorage.saaransh = JSON.stringify(choices);
    return JSON.parse(localStorage.saaransh) ?? {};
  } catch {
    return {}; // a first visit, or storage is switched off
  }
}

/** The options as they are shown. Throws if the length makes no sense. */
export function options() {
  return {
    method: method.value,
    lang: byId("lang").value || null,
    [unit.value]: length(),
    query: byId("query").value.trim() || null,
  };
}

export function showDetected(code) {
  const select = byId("lang");
  const name = [...select.options].find((option) => option.value === code)?.text;
  select.options[0].text = name && !select.value ? `${name} (detected)` : "Detect language";
}
