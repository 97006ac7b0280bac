// Users' text enters the page only as text nodes, never as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function fill(parent, children) {
  const fragment = new DocumentFragment();
  for (const child of children) fragment.append(child); // a book has too many to spread
  parent.replaceChildren(fragment);
}

export function showProblem(cause, retry) {
  byId("problem").hidden = !cause;
  byId("problem-cause").textContent = cause ?? "";
  byId("retry").hidden = !retry;
  byId("retry").onclick = retry;
}

export function showNotes(notes = []) {
  byId("notes").hidden = !notes.length;
  fill(byId("notes"), notes.map((note) => element("p", {}, note)));
}

export const button = (label, properties) => element("button", { type: "button", ...properties }, label);

/** On a phone, where the page is one long column, scrolls to a result. */
export function bringIntoView(node) {
  if (document.documentElement.scrollHeight > innerHeight) node.scrollIntoView({ block: "nearest" });
}

/** Hands the browser a file to save. */
export function save(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A group of buttons of which one is pressed. Gives a function to read its value, or to set it. */
export function switcher(group, onChange) {
  const choice = (value) => {
    for (const button of value ? group.children : []) button.ariaPressed = button.value === value;
    return group.querySelector("[aria-pressed=true]").value;
  };
  for (const button of group.children) button.onclick = () => onChange(choice(button.value));
  return choice;
}
