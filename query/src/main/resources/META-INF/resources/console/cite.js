// Shows sentences and facts, with links to where they come from.
/** @import { Evidence, Fact, Passage } from "./api.js" */
import { count, h } from "./dom.js";
import { link } from "./place.js";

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
function nameLink(name) {
  return h("a", { href: link("explore", { name }) }, name);
}

/** @param {string} id */
export function documentLink(id) {
  return h("a", { href: link("explore", { document: id }) }, id);
}

/** @param {Evidence} evidence */
function triple({ fact: [subject = "", relation, object = ""], ends }) {
  return h(
    "span",
    { class: ends ? "fact ended" : "fact" },
    nameLink(subject),
    h("i", {}, relation),
    nameLink(object),
    ends && "(ended)",
  );
}

/**
 * @param {Passage} passage
 * @param {string[]} phrases to mark
 */
export function source({ sentence, document }, phrases = []) {
  return h("blockquote", { class: "source" }, h("p", {}, marked(sentence, phrases)), documentLink(document));
}

/**
 * The rows of tables that some evidence is in, each once, with the cells that were used.
 * @param {Evidence[]} evidence
 */
export function rows(evidence) {
  const cells = evidence.filter(({ cell }) => cell);
  return [...Map.groupBy(cells, ({ cell }) => JSON.stringify([cell?.table, cell?.row])).values()].map((used) => {
    const { sentence, document, cell } = /** @type {Evidence} */ (used[0]);
    const texts = used.map(({ fact }) => fact[2] ?? "");
    const place = ` row ${cell?.row}: ${used.map((one) => one.cell?.column).join(", ")}`;
    return h(
      "blockquote",
      { class: "source" },
      h("p", {}, marked(sentence, texts)),
      documentLink(document),
      h("span", { class: "faint" }, place),
    );
  });
}

/**
 * One sentence's facts, with the unsure ones folded away.
 * @param {Fact[]} facts
 */
export function triples(facts) {
  const unsure = facts.filter((fact) => fact.confidence < SURE);
  /** @param {Fact} fact */
  const line = (fact) => h("div", {}, triple(fact), " ", h("span", { class: "faint" }, fact.confidence.toFixed(2)));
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
