// The service's routes. /q/openapi has their whole schemas.
import { form, h } from "./dom.js";
import { space } from "./place.js";

/** @typedef {{ document: string, sentence: string }} Passage */
/** @typedef {{ table: string, row: number, column: string }} Cell */
/** @typedef {Passage & { start: number, end: number, fact: string[], ends: boolean, cell?: Cell }} Evidence */
/** @typedef {Evidence & { confidence: number, time: string }} Fact */
/** @typedef {{ text: string, confidence: number, evidence: Evidence[], possibly_outdated: boolean }} Answer */
/**
 * @typedef {object} Reply
 * @property {Answer[]} answers
 * @property {string | null} reason
 * @property {boolean} truncated
 * @property {Passage[]} passages
 * @property {{ step: string, count: number, values: string[] }[]} steps
 * @property {{ words: string, step: string }[]} parts
 * @property {{ written: string, symbol: string, exact: boolean }[]} names
 * @property {{ text: string, score: number }[]} tokens
 */
/** @typedef {{ documents: number, sentences: number, sentences_without_facts: number, facts: number, model: string }} Stats */
/**
 * @typedef {object} Status
 * @property {boolean} ready
 * @property {boolean} truncated
 * @property {number} body_limit
 * @property {number} [sentences_written]
 * @property {(Stats & { name: string, model_name: string | null })[]} spaces
 * @property {{ lags: { topic: string, records: number, seconds: number }[], paused: Record<string, string>, dead_letters: number }} [stream]
 */

/** That of this page's last write. Reads wait for it, which matters where there are several nodes. */
let position = "";

/** @type {Promise<void> | null} */
let askingForKey = null;

/**
 * The key is kept for this tab only.
 * @param {string} reason
 */
function askForKey(reason) {
  askingForKey ??= new Promise((resolve, reject) => {
    const key = h("input", {
      type: "password",
      class: "grow",
      required: true,
      pattern: " *[!-~]+ *",
      "aria-label": "API key",
    });
    const use = () => {
      sessionStorage.setItem("key", key.value.trim());
      askingForKey = null;
      resolve();
      dialog.remove();
    };
    const close = () => {
      askingForKey = null;
      reject(new Error(reason));
      dialog.remove();
    };
    const dialog = h(
      "dialog",
      { close },
      form(
        "stack",
        use,
        h("p", {}, reason),
        h("div", { class: "row" }, key, h("button", { type: "submit" }, "Use key")),
      ),
    );
    document.body.append(dialog);
    dialog.showModal();
  });
  return askingForKey;
}

/**
 * @template T
 * @param {string} method
 * @param {string} path
 * @param {BodyInit | null} body
 * @returns {Promise<T>}
 */
async function call(method, path, body = null) {
  const key = sessionStorage.getItem("key");
  const response = await fetch(`v1/${path}`, {
    method,
    body,
    headers: key ? { Authorization: `Bearer ${key}` } : {},
  }).catch(() => {
    throw new Error("The service does not answer.");
  });
  if (response.status === 401) {
    await askForKey(key ? "This service has no such key." : "This service needs an API key.");
    return call(method, path, body);
  }
  const json = await response.json().catch(() => ({ detail: `The service answered ${response.status}.` }));
  if (!response.ok) {
    throw new Error(json.detail);
  }
  position = json.position ?? position;
  return json;
}

/** @returns {Promise<Status>} */
export const status = () => call("GET", "status");

/** @typedef {ReturnType<typeof chosenSpace>} Space */

/**
 * The routes of the space that is chosen now. They stay with it when the user goes on to another, so work that takes
 * several requests ends in the space where it began.
 */
export function chosenSpace() {
  const root = `spaces/${encodeURIComponent(space())}`;

  /**
   * @param {string} path
   * @param {Record<string, string>} parameters
   */
  const at = (path, parameters = {}) => {
    const given = Object.entries({ ...parameters, after: position }).filter(([, value]) => value);
    return `${root}/${path}?${new URLSearchParams(given)}`;
  };

  /** @param {string} id */
  const documentPath = (id) => {
    // A browser would resolve these to the space, or to its list of documents.
    if (id === "." || id === "..") {
      throw new Error(`The id "${id}" cannot be named in an address. Use the engram command.`);
    }
    return at(`documents/${encodeURIComponent(id)}`);
  };

  return {
    /** @type {() => Promise<Stats>} */
    stats: () => call("GET", at("stats")),

    /** @type {(question: string, asOf: string, guess: boolean) => Promise<Reply>} */
    ask: (question, asOf, guess) =>
      call(
        "POST",
        at("ask"),
        JSON.stringify({ question, as_of: asOf || null, after: position || null, min_confidence: guess ? 0 : null }),
      ),

    /** @type {(words: string) => Promise<{ passages: Passage[] }>} */
    search: (words) => call("GET", at("search", { q: words })),

    /** @type {(filter: Record<string, string>) => Promise<{ facts: Fact[], next: string | null }>} */
    facts: (filter) => call("GET", at("facts", { limit: "500", ...filter })),

    /** @type {(prefix: string, cursor: string) => Promise<{ documents: { id: string, facts: number }[], next: string | null }>} */
    documents: (prefix, cursor) => call("GET", at("documents", { prefix, cursor, limit: "15" })),

    /** @type {(id: string) => Promise<{ title?: string, text: string, time: string }>} */
    read: (id) => call("GET", documentPath(id)),

    /** @type {(id: string) => Promise<unknown>} */
    remove: (id) => call("DELETE", documentPath(id)),

    /** @type {(list: { id: string | null, text: string, time?: string }[]) => Promise<{ ids: string[] }>} */
    write: (list) => call("POST", at("documents"), JSON.stringify(list)),

    /** @type {(file: File) => Promise<{ ids: string[] }>} */
    upload: (file) => call("POST", at("files", { name: file.name }), file),
  };
}
