// Shows sentences and facts, with links to where they come from.
/** @import { Evidence, Fact, Passage } from "./api.js" */
import { count, h } from "./dom.js";
import { link } from "./place.js";
import { when } from "./time.js";

/** The least confidence of a fact that is shown without being asked for. */
export const SURE = 0.3;

/**
 * A text, with each of some phrases marked where it stands as whole words.
 * @param {string} text
 * @param {string[]} phrases
 */
export function marked(text, phrases) {
  const patterns = phrases
    .filter((phrase) => phrase.trim() && phrase.length <= text.length)
    .sort((a, b) => b.length - a.length)
    .map((phrase) => phrase.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+"));
  const pieces = patterns.length
    ? text.split(new RegExp(`(?<![\\p{L}\\p{N}])(${patterns.join("|")})(?![\\p{L}\\p{N}])`, "iu"))
    : [text];
  return pieces.map((piece, index) => (index % 2 ? h("mark", {}, piece) : piece));
}

/** @param {string} name */
export function nameLink(name) {
  return h("a", { href: link("explore", { name }) }, name);
}

/** @param {string} id */
export function documentLink(id) {
  return h("a", { href: link("explore", { document: id }) }, id);
}

/**
 * @param {string[]} fact
 * @param {boolean} isOver
 */
export function triple([subject = "", relation, object = ""], isOver) {
  return h(
    "span",
    { class: isOver ? "fact ended" : "fact" },
    nameLink(subject),
    h("i", {}, relation),
    nameLink(object),
  );
}

/**
 * @param {Passage} passage
 * @param {string[]} phrases to mark
 */
export function source(passage, phrases = []) {
  return h("blockquote", { class: "source" }, h("p", {}, marked(passage.sentence, phrases)), origin(passage));
}

/** @param {Passage} passage */
export function origin({ document, location, speaker, time }) {
  return h(
    "span",
    { class: "faint" },
    documentLink(document),
    [location, speaker].map((part) => part && `, ${part}`),
    time && [", ", when(time)],
  );
}

/**
 * The rows of tables that some evidence is in, each once, with the cells that were used.
 * @param {Evidence[]} evidence
 */
export function rows(evidence) {
  const cells = evidence.filter(({ cell }) => cell);
  return [...Map.groupBy(cells, ({ cell }) => JSON.stringify([cell?.table, cell?.row])).values()].map((used) => {
    const first = /** @type {Evidence} */ (used[0]);
    const texts = used.map(({ fact }) => fact[2] ?? "");
    const place = `, row ${first.cell?.row}: ${used.map((one) => one.cell?.column).join(", ")}`;
    return h(
      "blockquote",
      { class: "source" },
      h("p", {}, marked(first.sentence, texts)),
      origin(first),
      h("span", { class: "faint" }, place),
    );
  });
}

/**
 * One sentence's facts, with the unsure ones folded away.
 * @param {Fact[]} facts
 * @param {(fact: string[]) => Node} beside
 */
export function triples(facts, beside) {
  const unsure = facts.filter((fact) => fact.confidence < SURE);
  /** @param {Fact} fact */
  const line = (fact) =>
    h("div", { class: "row" }, triple(fact.fact, fact.ends), fact.ends && "(ended)", beside(fact.fact));
  return [
    ...facts.filter((fact) => fact.confidence >= SURE).map(line),
    unsure.length > 0 && h("details", {}, h("summary", {}, count(unsure.length, "unsure fact")), unsure.map(line)),
  ];
}

/**
 * Runs of facts that come from one sentence.
 * @param {Fact[]} facts
 */
export function bySentence(facts) {
  return [...Map.groupBy(facts, (fact) => JSON.stringify([fact.document, fact.start, fact.sentence])).values()].map(
    (group) => /** @type {[Fact, ...Fact[]]} */ (group),
  );
}
