// Small helpers for the document. Text only ever enters it as text.

/**
 * The element that `selector` names, which must be of this type.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [parent]
 * @returns {T}
 */
export function find(selector, type, parent = document) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) throw new TypeError(`the page has no ${selector}`);
  return found;
}

/**
 * A new element from the template that `selector` names.
 * @param {string} selector
 */
export function copyOf(selector) {
  return find("*", HTMLElement, document.importNode(find(selector, HTMLTemplateElement).content, true));
}

/**
 * Leaves unchanged text alone, so that it stays selected and is not read out again.
 * @param {string} selector
 * @param {string | number} text
 */
export function write(selector, text) {
  const element = find(selector, HTMLElement);
  if (element.textContent !== String(text)) element.textContent = String(text);
}

/**
 * @param {string} tag
 * @param {...(Node | string)} children
 */
export function html(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function svg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * @param {string} selector
 * @param {HTMLElement[]} items
 */
export function fill(selector, items) {
  const list = find(selector, HTMLElement);
  if (list.textContent !== items.map((item) => item.textContent).join("")) list.replaceChildren(...items);
}
