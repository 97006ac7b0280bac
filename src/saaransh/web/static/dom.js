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
