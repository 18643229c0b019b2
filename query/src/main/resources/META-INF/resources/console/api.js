// The service's routes. /q/openapi has their whole schemas.
import { Outage } from "./dom.js";
import { askForKey, key } from "./key.js";
import { space } from "./place.js";

/** @typedef {{ document: string, sentence: string, time?: string, speaker?: string, location?: string }} Passage */
/** @typedef {Passage & { text: string, title?: string, headings: string[] }} Hit */
/** @typedef {{ fact: string[], holds: boolean, source: Passage, by?: Passage }} Entry */
/** @typedef {{ name: string, other_names: string[], facts: Entry[], truncated: boolean }} Profile */
/** @typedef {{ id: string, title?: string, facts: number }} Summary */
/** @typedef {{ pairs: number, before: number, after: number }} Tally */
/** @typedef {{ running: boolean, progress: string[], error: string | null, model: string | null, taught: Tally | null, held_out: Tally | null }} Teaching */
/** @typedef {{ model: string, move: { encoded: number, documents: number } | null, running: boolean, error: string | null }} Move */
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
 * @property {string} right
 * @property {string[]} key_spaces
 * @property {boolean} truncated
 * @property {number} body_limit
 * @property {number} [sentences_written]
 * @property {(Stats & { name: string, model_name: string | null })[]} spaces
 * @property {{ lags: { topic: string, records: number, seconds: number }[], paused: Record<string, string>, dead_letters: number }} [stream]
 */

const STATUS_PATIENCE_MILLISECONDS = 5000;

/** Those of this page's writes. Reads wait for them, which matters where there are several nodes. */
let positions = /** @type {string[]} */ ([]);

/** Only so many are kept of those that the service did not join. */
const POSITIONS = 20;

/** A request that the service has turned down. */
export class Refusal extends Error {
  /** @param {{ detail: string, code?: string }} problem */
  constructor({ detail, code }) {
    super(detail);
    this.code = code;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {RequestInit} more
 * @returns {Promise<Response>}
 */
async function send(method, path, more = {}) {
  const given = key();
  const response = await fetch(`v1/${path}`, {
    method,
    headers: given ? { Authorization: `Bearer ${given}` } : {},
    ...more,
  }).catch(() => {
    throw new Outage("The service does not answer.");
  });
  if (response.status === 401) {
    await askForKey(given ? "This service has no such key." : "This service needs an API key.");
    return send(method, path, { ...more, signal: null });
  }
  if (!response.ok) {
    const problem = await response.json().catch(() => ({ detail: `The service answered ${response.status}.` }));
    throw [502, 503, 504].includes(response.status) ? new Outage(problem.detail) : new Refusal(problem);
  }
  return response;
}

/**
 * @template T
 * @param {string} method
 * @param {string} path
 * @param {BodyInit | null} body
 * @returns {Promise<T>}
 */
async function call(method, path, body = null) {
  const response = await send(method, path, { body });
  const json = response.status === 204 ? {} : await response.json();
  const position = json.position ?? response.headers.get("Engram-Position");
  if (position) {
    positions = [...positions.slice(-POSITIONS), position];
    dispatchEvent(new Event("written"));
  }
  return json;
}

/**
 * A space that nothing has been written to reads as empty.
 * @template T
 * @param {Promise<T>} reading
 * @param {T} empty
 */
function orEmpty(reading, empty) {
  return reading.catch((/** @type {Error} */ failure) =>
    failure instanceof Refusal && failure.code === "no_such_space" ? empty : Promise.reject(failure),
  );
}

/** @returns {Promise<Status>} */
export async function status() {
  return (await send("GET", "status", { signal: AbortSignal.timeout(STATUS_PATIENCE_MILLISECONDS) })).json();
}

/** @param {string} name */
export const drop = (name) => call("DELETE", `spaces/${encodeURIComponent(name)}`);

/** @typedef {ReturnType<typeof chosenSpace>} Space */

/**
 * The routes of the space that is chosen now. They stay with it when the user goes on to another, so work that takes
 * several requests ends in the space where it began.
 */
export function chosenSpace() {
  const name = space();
  const after = () => positions.join(",");

  /**
   * @param {string} path
   * @param {Record<string, string>} parameters
   */
  const at = (path, parameters = {}) => {
    const given = Object.entries({ ...parameters, after: after() }).filter(([, value]) => value);
    return `spaces/${encodeURIComponent(name)}/${path}?${new URLSearchParams(given)}`;
  };

  /** @type {<T>(path: string, fields: object) => Promise<T>} */
  const post = (path, fields) => call("POST", at(path), JSON.stringify({ ...fields, after: after() || null }));

  /** @param {string} id */
  const documentPath = (id) => {
    // A browser would resolve these to the space, or to its list of documents.
    if (id === "." || id === "..") {
      throw new Error(`The id "${id}" cannot be named in an address. Use the engram command.`);
    }
    return at(`documents/${encodeURIComponent(id)}`);
  };

  return {
    name,

    /** @type {() => Promise<Pick<Stats, "documents" | "facts">>} */
    stats: () => orEmpty(call("GET", at("stats")), { documents: 0, facts: 0 }),

    /** @type {(question: string, asOf: string, guess: boolean) => Promise<Reply | null>} */
    ask: (question, asOf, guess) =>
      orEmpty(post("ask", { question, as_of: asOf || null, min_confidence: guess ? 0 : null }), null),

    /** @type {(parameters: Record<string, string>) => Promise<{ passages: Hit[], truncated: boolean }>} */
    search: (parameters) => orEmpty(call("GET", at("search", parameters)), { passages: [], truncated: false }),

    /** @type {(filter: Record<string, string>) => Promise<{ facts: Fact[], next: string | null }>} */
    facts: (filter) => orEmpty(call("GET", at("facts", { limit: "500", ...filter })), { facts: [], next: null }),

    /** @type {(about: string, limit: number) => Promise<Profile>} */
    profile: (about, limit) =>
      orEmpty(call("GET", at("profile", { about, history: "true", limit: String(limit) })), {
        name: about,
        other_names: [],
        facts: [],
        truncated: false,
      }),

    /** @type {(filter: Record<string, string>) => Promise<{ documents: Summary[], next: string | null }>} */
    documents: (filter) =>
      orEmpty(call("GET", at("documents", { limit: "15", ...filter })), { documents: [], next: null }),

    /** @type {(id: string) => Promise<{ title?: string, text: string, time: string, speaker?: string }>} */
    read: (id) => call("GET", documentPath(id)),

    /** @type {(id: string) => Promise<unknown>} */
    remove: (id) => call("DELETE", documentPath(id)),

    /** @type {(list: { id: string, text: string, time?: string | null, speaker?: string | null }[]) => Promise<unknown>} */
    write: (list) => call("POST", at("documents"), JSON.stringify(list)),

    /** @type {(file: File, choices: Record<string, string>) => Promise<{ ids: string[], notices?: string[] }>} */
    upload: (file, choices) => call("POST", at("files", choices), file),

    /** @type {(fact: string[]) => Promise<{ retracted: number }>} */
    retract: (fact) => post("retract", { fact }),

    /** @type {(fact: string[]) => Promise<unknown>} */
    restore: (fact) => post("restore", { fact }),

    /** @type {(pairs: string) => Promise<Teaching>} */
    teach: (pairs) => call("POST", at("teach"), pairs),

    /** @type {() => Promise<Teaching>} */
    teaching: () => call("GET", at("teach")),

    taughtModel: async () => (await send("GET", at("teach/model"))).blob(),

    /** @type {() => Promise<Move>} */
    switchModel: () => call("POST", at("teach/switch")),

    /** @type {() => Promise<Move | null>} */
    move: () => orEmpty(call("GET", at("reencode")), null),
  };
}
