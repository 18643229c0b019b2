// Builds the page. A string becomes a text node and nothing else, so stored text is never read as markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | ((event: Event) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes a function listens for the event of that name
 * @param {(Child | Child[])[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name, value);
    } else if (value !== null && value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  return fill(element, ...children);
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat().flatMap((child) => child || []));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} title
 * @param {(Child | Child[])[]} children
 */
export function card(title, ...children) {
  return h(
    "section",
    { class: "card", "aria-label": title },
    h("h2", {}, title),
    h("div", { class: "stack tight" }, ...children),
  );
}

/**
 * @param {string} label
 * @param {() => unknown} action
 */
export function button(label, action, look = "") {
  // The second click of a double click may land on a button that has just taken this one's place.
  const click = (/** @type {Event} */ event) => (event instanceof MouseEvent && event.detail > 1) || action();
  return h("button", { type: "button", class: look, click }, label);
}

/**
 * @param {string} look
 * @param {() => unknown} action
 * @param {(Child | Child[])[]} children
 */
export function form(look, action, ...children) {
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    action();
  };
  return h("form", { class: look, submit }, ...children);
}

/** A failure that may pass by itself. */
export class Outage extends Error {}

const RETRY_MILLISECONDS = 2000;

/** @type {WeakMap<Element, unknown>} */
const latest = new WeakMap();

/** @param {string} message */
export function problem(message) {
  return h("p", { class: "problem", role: "alert" }, message);
}

/**
 * Fills an element with what a read gives, or with why it failed. Work that later work has overtaken is dropped. After an
 * outage it tries again, for as long as the element is shown.
 * @template {Element} E
 * @param {E} element
 * @param {() => Promise<Child | Child[]>} work
 */
export function load(element, work, retries = true) {
  const turn = Symbol();
  latest.set(element, turn);
  element.setAttribute("aria-busy", "true");
  const isLatest = () => latest.get(element) === turn;
  /** @returns {Promise<unknown>} */
  const attempt = () =>
    work()
      .catch((/** @type {Error} */ failure) => {
        if (retries && failure instanceof Outage) {
          setTimeout(() => isLatest() && element.isConnected && attempt(), RETRY_MILLISECONDS);
          return problem(`${failure.message} Trying again…`);
        }
        return problem(failure.message);
      })
      .then((content) => isLatest() && fill(element, content).removeAttribute("aria-busy"));
  attempt();
  return element;
}

/**
 * The same for a change, which is made once: not again while it is under way, and not by itself.
 * @param {Element} element
 * @param {() => Promise<Child | Child[]>} work
 */
export function act(element, work) {
  return element.hasAttribute("aria-busy") || load(element, work, false);
}

/**
 * Listens for an event of the whole page, for as long as an element is shown.
 * @param {Element} element
 * @param {string} name
 * @param {() => unknown} listener
 */
export function whileShown(element, name, listener) {
  const hear = () => (element.isConnected ? listener() : removeEventListener(name, hear));
  addEventListener(name, hear);
}

/**
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A place for results, which a screen reader announces. */
export function outlet() {
  return h("div", { class: "stack", "aria-live": "polite" });
}

/**
 * One page of a list, and a button that puts the next in its own place.
 * @param {(cursor: string) => Promise<{ content: Child | Child[], next: string | null }>} page
 * @returns {HTMLElement}
 */
export function paged(page, cursor = "") {
  return load(h("div", { class: "stack tight" }), async () => {
    const { content, next } = await page(cursor);
    const more = button("Show more", () => next && more.replaceWith(paged(page, next)));
    return [content, next !== null && more].flat();
  });
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}
