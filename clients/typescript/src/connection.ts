import type { Json } from "./shapes.js";

/** In milliseconds, before each further try. */
const PAUSES = [200, 1000, 3000];

/** Its message is the service's cause. It has no status if the service did not answer. */
export class EngramError extends Error {
  override name = "EngramError";

  constructor(
    message: string,
    readonly status?: number,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export interface Settings {
  /** Default: http://127.0.0.1:8080 */
  url?: string;
  key?: string;
  /** That of the calls which name no user. Default: default */
  space?: string;
  /** In milliseconds. Default: five minutes */
  timeout?: number;
}

export interface Request {
  method: string;
  path: string;
  query?: Record<string, unknown>;
  body?: unknown;
  /** Whether sending it twice may do more than sending it once. */
  once?: boolean;
}

/** Sends requests, and keeps the positions of its writes, which its reads wait for on any replica. */
export class Connection {
  readonly #settings: Settings;
  readonly #positions = new Set<string>();

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  after(): string | undefined {
    return [...this.#positions].join(",") || undefined;
  }

  /** A write's position covers those that it was given. */
  async write(request: Request, after: string | undefined): Promise<{ retracted?: number } | null> {
    const receipt = await this.send<{ position: string; retracted?: number }>(request);
    if (receipt) {
      for (const covered of after?.split(",") ?? []) {
        this.#positions.delete(covered);
      }
      this.#positions.add(receipt.position);
    }
    return receipt;
  }

  /** Null if there is no such space or document. */
  async send<T>({ method, path, query = {}, body, once }: Request): Promise<T | null> {
    const { url = "http://127.0.0.1:8080", key, timeout = 300_000 } = this.#settings;
    const address = `${url.replace(/\/+$/, "")}${path}?${parameters(query)}`;
    const headers = { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) };
    for (let tries = 0; ; tries++) {
      const signal = AbortSignal.timeout(timeout);
      const outcome = await fetch(address, { method, headers, body: JSON.stringify(body), signal })
        .then(async (response) => ({ response, text: await response.text() }))
        .catch(
          (cause: Error) =>
            new EngramError(`Engram at ${url} does not answer: ${cause.cause ?? cause}`, undefined, { cause }),
        );
      const passing = outcome instanceof Error ? !signal.aborted : [502, 503, 504].includes(outcome.response.status);
      if (passing && !once && tries < PAUSES.length) {
        await new Promise((resolve) => setTimeout(resolve, PAUSES[tries]));
      } else if (outcome instanceof Error) {
        throw outcome;
      } else {
        return result(url, outcome.response, outcome.text) as T | null;
      }
    }
  }
}

function result(url: string, { ok, status, headers }: Response, text: string): unknown {
  const kind = headers.get("Content-Type") ?? "";
  if (status === 204) {
    return { position: headers.get("Engram-Position") };
  }
  if (ok && kind.startsWith("application/json")) {
    return JSON.parse(text);
  }
  if (!kind.startsWith("application/problem+json")) {
    throw new EngramError(`${url} answered ${status}. Is it an Engram service?`, status);
  }
  const { code, detail } = JSON.parse(text);
  if (code === "no_such_space" || code === "no_such_document") {
    return null;
  }
  throw new EngramError(detail, status);
}

function parameters({ where = {}, ...others }: Record<string, unknown>): URLSearchParams {
  return new URLSearchParams([
    ...Object.entries(others)
      .filter(([, value]) => value !== undefined && value !== null)
      .map(([name, value]) => [name, value instanceof Date ? value.toISOString() : String(value)]),
    ...Object.entries(where as Record<string, Json>).flatMap(([key, value]) =>
      labels(key, value).map((label) => ["where", label]),
    ),
  ]);
}

function labels(key: string, value: Json | undefined): string[] {
  if (value === undefined || value === null || (typeof value === "object" && Object.keys(value).length === 0)) {
    throw new TypeError(`"where" has no value for "${key}".`);
  }
  if (Array.isArray(value)) {
    return value.flatMap((item) => labels(key, item));
  }
  return typeof value === "object"
    ? Object.entries(value).flatMap(([inner, held]) => labels(`${key}.${inner}`, held))
    : [`${key}=${value}`];
}
