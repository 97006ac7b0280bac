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
  offerMethods(settings.methods);
  for (const { code, name } of settings.languages) byId("lang").add(new Option(name, code));
  const saved = remembered();
  method.value = settings.methods.includes(saved.method) ? saved.method : settings.default_method;
  unit.value = saved.unit in SLIDERS ? saved.unit : "words";
  resetLength(saved.amount);

  slider.oninput = () => (amount.value = slider.value);
  amount.oninput = () => (slider.value = amount.value);
  unit.oninput = () => resetLength();
  byId("controls").onsubmit = (event) => event.preventDefault();
  byId("lang").oninput = onChange;
  byId("controls").oninput = () => {
    onChange();
    remembered({ method: method.value, unit: unit.value, amount: length() });
  };
}

export function offerMethods(names) {
  const offered = [...method.options].map(({ value }) => value);
  for (const name of names.filter((name) => !offered.includes(name))) {
    method.add(new Option(name));
    byId("second").add(new Option(name));
  }
}

function resetLength(value = SLIDERS[unit.value].value) {
  Object.assign(slider, SLIDERS[unit.value], { value });
  Object.assign(amount, { value, max: unit.value === "ratio" ? 100 : "" });
}

// While the box is empty or half typed, the slider's value stands.
const length = () => Number(amount.validity.valid ? amount.value : slider.value);

function remembered(choices) {
  try {
    if (choices) localStorage.saaransh = JSON.stringify(choices);
    return JSON.parse(localStorage.saaransh);
  } catch {
    return {}; // a first visit, or storage is switched off
  }
}

export function options() {
  return {
    method: method.value,
    [unit.value]: unit.value === "ratio" ? length() / 100 : length(),
    query: byId("query").value.trim() || null,
  };
}

export function showDetected(code) {
  const select = byId("lang");
  const name = [...select.options].find((option) => option.value === code)?.text;
  select.options[0].text = name && !select.value ? `${name} (detected)` : "Detect language";
}
