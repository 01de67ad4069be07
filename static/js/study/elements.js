// Making elements. Whatever they are given stays text.

export const byId = (id) => document.getElementById(id);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) if (value != null) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function onPress(button, action) {
  // A letter key can press a button that is out of sight.
  button.addEventListener("click", () => !button.closest('[aria-disabled="true"], [hidden]') && action());
  return button;
}
