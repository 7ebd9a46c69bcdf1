// Builds elements. Text only ever becomes text nodes, so a name cannot be markup.

export const byId = (id) => document.getElementById(id);

/** The latest of each part of the view, by name. */
export const view = { bar: [], sheet: [], panels: [] };

const present = (children) => children.flat().filter((child) => child || child === 0);

/** `make("p.note.bad", "words", child)`. Children that are false, null or empty are left out. */
export function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  element.append(...present(children));
  return element;
}

/** Replaces an element's children, unless they look the same and have the same actions: a finger may be on one. */
export function fill(element, ...children) {
  const fresh = make("", ...children);
  if (fresh.innerHTML !== element.innerHTML) element.replaceChildren(...fresh.childNodes);
}

/** `key` must change whenever what `click` does changes. */
export function button(classes, key, click, ...children) {
  const element = make(`button.${classes}`, ...children);
  element.type = "button";
  element.dataset.key = key;
  element.addEventListener("click", click);
  return element;
}

export function icon(name) {
  if (!name) return null;
  const element = make("i");
  const stencil = `url("${view[`icon ${name}`]}")`;
  element.style.setProperty("-webkit-mask-image", stencil);
  element.style.setProperty("mask-image", stencil);
  return element;
}

export function iconButton(label, name, click) {
  const element = button("round", label, click, icon(name));
  element.setAttribute("aria-label", label);
  return element;
}
