/** Builds elements. Text is only ever set as text, so nothing that people write becomes markup. */

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[]} Child */
/** @typedef {Record<string, any>} Attributes */

/**
 * An attribute named `onclick` or the like is a listener, and one named `--x` a custom property.
 * One that is false or missing is left out, except that ARIA's are spelt "false".
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | string} [attributes] A text is the class.
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  assign(element, typeof attributes === "string" ? { class: attributes } : attributes);
  fill(element, ...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Element[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  assign(element, attributes);
  element.append(...children);
  return element;
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {Attributes} attributes
 */
export function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const isMissing = value == null || (value === false && !name.startsWith("aria-"));
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, isMissing ? null : value);
    else if (isMissing) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const present = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : `${child}`)));
}

/** @param {(string | false | null | undefined)[]} names */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes | string} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  const given = typeof attributes === "string" ? { class: attributes } : attributes;
  return h("button", { type: "button", onclick, ...given }, label);
}

/**
 * A picture that is for the eye alone, with the words that a screen reader says in its place.
 * @param {string} words
 * @param {Child[]} picture
 */
export function told(words, ...picture) {
  const drawn = h("span", { class: "pictured", "aria-hidden": true }, ...picture);
  return [h("span", "unseen", words), drawn];
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Makes the parent hold one child for each item, and draws only the items that have changed. So a
 * tap that has begun on a button is not lost when the table moves. If the focused control has to
 * be drawn again, the focus goes to the new one with the same `data-id`.
 * @template Item
 * @param {Element} parent
 * @param {Item[]} items Plain data: all that `draw` depends on.
 * @param {(item: Item) => Element} draw
 */
export function sync(parent, items, draw) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const spare = [...parent.children];
  const wanted = items.map((item) => {
    const key = JSON.stringify(item);
    const place = spare.findIndex((child) => drawnFrom.get(child) === key);
    const child = place < 0 ? draw(item) : spare.splice(place, 1)[0];
    drawnFrom.set(child, key);
    return child;
  });
  for (const child of spare) child.remove();
  wanted.forEach((child, place) => {
    const present = parent.children[place] ?? null;
    if (present !== child) parent.insertBefore(child, present);
  });
  if (focused instanceof HTMLElement && document.activeElement !== focused) {
    const twin = parent.querySelector(`[data-id="${CSS.escape(focused.dataset.id ?? "")}"]`);
    const next = focused.isConnected ? focused : twin;
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : `${error}`;
}
