// What goes to the service and comes back, as its OpenAPI description has it.

/** A number is seconds or milliseconds since the epoch. */
export type Time = Date | string | number;

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

export interface Message {
  role: string;
  content?: string | readonly { type: string; text?: string }[] | null;
  name?: string;
}

export interface Whose {
  /** Without one, the client's own space. */
  user?: string;
}

/** Only the documents that meet all of these count. */
export interface Filters extends Whose {
  speaker?: string;
  thread?: string;
  prefix?: string;
  since?: Time;
  where?: Record<string, Json>;
}

export interface Details extends Whose {
  thread?: string;
  time?: Time;
  metadata?: Record<string, Json>;
  /** Who "I" stands for, if not the user. */
  speaker?: string;
  /** It replaces what it had. */
  id?: string;
}

export interface Document {
  id: string;
  time: string;
  /** A list leaves it out if it has over 200 sentences. */
  text?: string;
  title?: string;
  speaker?: string;
  thread?: string;
  metadata?: Record<string, Json>;
}

export interface Passage {
  document: string;
  /** What matched. */
  sentence: string;
  /** That sentence in its surroundings. */
  text: string;
  score: number;
  time: string;
  headings: string[];
  metadata: Record<string, Json>;
  title?: string;
  location?: string;
  speaker?: string;
  thread?: string;
}

export interface Context {
  /** For a prompt, in order of time. */
  text: string;
  /** What it was made from, the best first. */
  passages: Passage[];
  truncated: boolean;
}

export interface Answer {
  text: string;
  confidence: number;
  evidence: { document: string; sentence: string; fact: string[]; time: string; speaker?: string }[];
  possibly_outdated: boolean;
}

/** Without answers, it has the reason and the nearest passages. */
export interface Reply {
  answers: Answer[];
  reason: string | null;
  program: string | null;
  passages: Passage[];
}

export interface Fact {
  fact: [subject: string, relation: string, object: string];
  holds: boolean;
  source: Passage;
  /** The sentence that replaced or ended it; or, if it holds, one that may have. */
  by?: Passage;
}
