// What holds of a name, what that replaced, and when.
/** @import { Entry, Space } from "./api.js" */
import { nameLink, source, triple } from "./cite.js";
import { card, h } from "./dom.js";
import { graph } from "./graph.js";
import { link, parameter } from "./place.js";
import { retractButton } from "./retract.js";

const [FEW, MOST] = [20, 200];

/**
 * @param {Space} space
 * @param {string} name
 */
export async function profileView(space, name) {
  const all = parameter("all") !== "";
  const { facts, other_names: others, truncated } = await space.profile(name, all ? MOST : FEW);
  if (facts.length === 0) {
    return card(
      "No facts",
      h(
        "p",
        {},
        `No fact has the name "${name}". `,
        h("a", { href: link("search", { q: name }) }, "Search for these words"),
      ),
    );
  }
  /** @type {(title: string, entries: Entry[]) => HTMLElement | false} */
  const list = (title, entries) =>
    entries.length > 0 &&
    card(
      title,
      h(
        "ol",
        { class: "lines" },
        entries.map((entry) => entryView(space, entry, name)),
      ),
    );
  const otherName = (/** @type {string} */ other) =>
    h("div", { class: "row" }, nameLink(other), retractButton(space, [name, "also called", other], "Not the same"));
  return [
    card(
      "Graph",
      graph([name, ...others], facts),
      h(
        "p",
        { class: "faint" },
        "Legend: a solid line holds now. A dashed line, or a relation that is struck out, was replaced or ended. An arrow points from subject to object.",
      ),
    ),
    others.length > 0 && card("Taken for the same", others.map(otherName)),
    list(
      "Holds now",
      facts.filter(({ holds }) => holds),
    ),
    list(
      "No longer so",
      facts.filter(({ holds }) => !holds),
    ),
    truncated &&
      (all
        ? h("p", { class: "faint" }, `These are the newest ${MOST} facts.`)
        : h("a", { href: link("explore", { name, all: "1" }) }, "Show older facts")),
  ];
}

/**
 * @param {Space} space
 * @param {Entry} entry
 * @param {string} name
 */
function entryView(space, { fact, holds, source: stated, by }, name) {
  return h(
    "li",
    { class: "stack tight" },
    h("div", { class: "row" }, h("span", { class: "grow" }, triple(fact, !holds)), retractButton(space, fact)),
    source(stated, [name]),
    by && [h("p", { class: "faint" }, holds ? "Perhaps changed by" : "Replaced or ended by"), source(by)],
  );
}
