import { Connection, type Settings } from "./connection.js";
import type { Context, Details, Document, Fact, Filters, Message, Passage, Reply, Time, Whose } from "./shapes.js";

export { EngramError, type Settings } from "./connection.js";
export type * from "./shapes.js";

/** What a model was told by its host, or by a tool, is no part of the conversation. */
const UNSPOKEN = ["system", "developer", "tool", "function"];
const FILTERS = ["speaker", "thread", "prefix", "since", "where"];
const PAGE = 100;

type Listing = Filters & { limit?: number; asOf?: Time };

/** The name of a user's space. No two ids have the same. */
export function userSpace(user: string): string {
  if (typeof user !== "string" || !user.trim()) {
    throw new TypeError("A user's id must not be empty.");
  }
  // This refuses half a character, which a TextEncoder would replace by one that another id may have.
  const escaped = encodeURIComponent(user).replace(/%..|[^\w.-]|_/g, (unit) => {
    const code = unit.length === 3 ? Number.parseInt(unit.slice(1), 16) : unit.charCodeAt(0);
    return "@:".includes(String.fromCharCode(code))
      ? String.fromCharCode(code)
      : `_${code.toString(16).padStart(2, "0")}`;
  });
  return `user-${escaped}`;
}

/** A memory. A user is a space, and one that has nothing reads as empty. Each read sees this client's earlier writes. */
export class Engram {
  readonly #connection: Connection;
  readonly #space: string;

  constructor(settings: Settings | string = {}) {
    const given = typeof settings === "string" ? { url: settings } : settings;
    this.#connection = new Connection(given);
    this.#space = given.space ?? "default";
  }

  /** Stores a text or chat messages, and gives their ids. The user is who "I" stands for, unless a message has a name. */
  async add(content: string | readonly Message[], details: Details = {}): Promise<string[]> {
    const { root, fields } = this.#read(details, ["thread", "time", "metadata", "speaker", "id"]);
    const own = details.speaker ?? details.user;
    const turns =
      typeof content === "string"
        ? [{ speaker: own, text: content }]
        : content.flatMap((message) => turn(message, own));
    if (details.id !== undefined && turns.length > 1) {
      throw new TypeError("An id is for one text, and not for several messages.");
    }
    const stem = crypto.getRandomValues(new BigUint64Array(2)).join("");
    const { time, metadata, thread = turns.length > 1 ? stem : undefined } = details;
    const body = turns.map((one, number) => ({
      id: details.id ?? `${stem}-${String(number).padStart(4, "0")}`,
      ...one,
      thread,
      time,
      metadata,
    }));
    if (body.length > 0) {
      await this.#connection.write(
        { method: "POST", path: `${root}/documents`, query: { after: fields.after }, body },
        fields.after,
      );
    }
    return body.map(({ id }) => id);
  }

  /** All that bears on a question, as one block for a prompt, within a budget of tokens. */
  async context(question: string, options: Filters & { budget?: number; asOf?: Time } = {}): Promise<Context> {
    const { root, fields } = this.#read(options, [...FILTERS, "budget", "asOf"]);
    const found = await this.#connection.send<Context>({
      method: "POST",
      path: `${root}/context`,
      body: { ...fields, question },
    });
    return found ?? { text: "", passages: [], truncated: false };
  }

  /** The passages that match best, by their words and their meaning. They may be outdated. */
  async search(query: string, options: Listing = {}): Promise<Passage[]> {
    return (await this.#get<{ passages: Passage[] }>("search", options, { q: query }))?.passages ?? [];
  }

  /** The answers that hold, with their sources. When Engram is unsure there are none. */
  async ask(question: string, options: Filters & { asOf?: Time; minConfidence?: number } = {}): Promise<Reply> {
    const { root, fields } = this.#read(options, [...FILTERS, "asOf", "minConfidence"]);
    const reply = await this.#connection.send<Reply>({
      method: "POST",
      path: `${root}/ask`,
      body: { ...fields, question },
    });
    return reply ?? { answers: [], reason: "Nothing has been stored.", program: null, passages: [] };
  }

  /** The newest facts that hold of a name: 20, or up to 200. */
  async facts(name: string, options: Listing = {}): Promise<Fact[]> {
    return (await this.#get<{ facts: Fact[] }>("profile", options, { about: name }))?.facts ?? [];
  }

  /** The same, and the facts that no longer hold, each with the sentence that replaced it. */
  async history(name: string, options: Listing = {}): Promise<Fact[]> {
    return (await this.#get<{ facts: Fact[] }>("profile", options, { about: name, history: true }))?.facts ?? [];
  }

  /** A document as it was written. */
  async get(id: string, whose: Whose = {}): Promise<Document | null> {
    return this.#get(documentPath(id), whose, {});
  }

  /** The documents in the order of their ids: all of them, unless there is a limit. */
  async list({ limit = Number.POSITIVE_INFINITY, ...filters }: Filters & { limit?: number } = {}): Promise<Document[]> {
    type Page = { documents: Document[]; next: string | null } | null;
    const found: Document[] = [];
    let cursor: string | null | undefined;
    do {
      const page: Page = await this.#get<Page>("documents", filters, { text: true, limit: PAGE, cursor });
      cursor = page?.next;
      found.push(...(page?.documents ?? []));
    } while (cursor && found.length < limit);
    return found.slice(0, limit);
  }

  /** Deletes one document by its id, or else those that meet some filters. */
  async delete(id: string, whose?: Whose): Promise<void>;
  async delete(filters: Filters & { before?: Time }): Promise<void>;
  async delete(target: string | (Filters & { before?: Time }), whose: Whose = {}): Promise<void> {
    const one = typeof target === "string";
    const { root, fields } = one ? this.#read(whose, []) : this.#read(target, [...FILTERS, "before"]);
    const filters = Object.entries(fields).filter(([name]) => name !== "after");
    if (
      !one &&
      (filters.length === 0 ||
        filters.some(([, value]) => value === undefined || value === null || JSON.stringify(value) === "{}"))
    ) {
      throw new TypeError(
        "Give either an id, or filters that all have values. To delete all of a user's, call forget.",
      );
    }
    const path = `${root}/${one ? documentPath(target) : "documents"}`;
    await this.#connection.write({ method: "DELETE", path, query: fields, once: !one }, fields.after);
  }

  /** Takes back a wrong fact, as `facts` gave it, and says whether it was there. Two names are kept apart by the relation "also called". */
  async retract(fact: Fact["fact"], whose: Whose = {}): Promise<boolean> {
    const { root, fields } = this.#read(whose, []);
    const receipt = await this.#connection.write(
      { method: "POST", path: `${root}/retract`, body: { ...fields, fact } },
      fields.after,
    );
    return Boolean(receipt?.retracted);
  }

  /** Removes a user's space with all that it holds. A service with keys needs one with the admin right. */
  async forget(user: string): Promise<void> {
    await this.#connection.write({ method: "DELETE", path: this.#read({ user }, []).root, once: true }, undefined);
  }

  #get<T>(path: string, options: Listing, more: object): Promise<T | null> {
    const { root, fields } = this.#read(options, [...FILTERS, "limit", "asOf"]);
    return this.#connection.send({ method: "GET", path: `${root}/${path}`, query: { ...fields, ...more } });
  }

  /** A misspelt or undefined user must not fall back on the shared space. */
  #read(options: Whose, known: string[]): { root: string; fields: Record<string, unknown> & { after?: string } } {
    const given = Object.entries(options).filter(([name]) => name !== "user");
    const [unknown] = given.find(([name]) => !known.includes(name)) ?? [];
    if (unknown) {
      throw new TypeError(`There is no option "${unknown}". This call takes: ${["user", ...known].join(", ")}.`);
    }
    const space = "user" in options ? userSpace(options.user ?? "") : this.#space;
    const fields = given.map(([name, value]) => [
      name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`),
      value,
    ]);
    return {
      root: `/v1/spaces/${encodeURIComponent(space)}`,
      fields: { ...Object.fromEntries(fields), after: this.#connection.after() },
    };
  }
}

function turn(
  { role, content, name }: Message,
  user: string | undefined,
): { speaker: string | undefined; text: string }[] {
  if (!role) {
    throw new TypeError('A message needs a "role" and a "content".');
  }
  const text =
    typeof content === "string"
      ? content
      : (content ?? []).flatMap((part) => (part.type.endsWith("text") && part.text) || []).join("\n\n");
  return text.trim() && !UNSPOKEN.includes(role)
    ? [{ speaker: name || (["user", "human"].includes(role) && user) || role, text }]
    : [];
}

function documentPath(id: string): string {
  // An address with one of these would name the whole space, or all of its documents.
  if (["", ".", ".."].includes(id)) {
    throw new TypeError(`"${id}" cannot be an id.`);
  }
  return `documents/${encodeURIComponent(id)}`;
}
