/** @import { Fact, Space } from "./api.js" */
import * as api from "./api.js";
import { bySentence, source, triples } from "./cite.js";
import { documentList, documentView, intake } from "./documents.js";
import { card, form, h, load, outlet, paged, when } from "./dom.js";
import { graph } from "./graph.js";
import { go, link, parameter } from "./place.js";

export function exploreView() {
  const space = api.chosenSpace();
  const [name, id] = [parameter("name"), parameter("document")];
  const input = h("input", {
    type: "search",
    class: "grow",
    value: name,
    placeholder: "Look up a name",
    "aria-label": "Name",
  });
  const list = documentList(space);
  const main = id ? load(outlet(), () => documentView(space, id)) : outlet();
  const refresh = () => {
    list.refresh();
    return id || load(main, () => nameView(space, name));
  };
  refresh();
  return [
    form(
      "row large",
      () => go(link("explore", { name: input.value.trim() })),
      input,
      h("button", { type: "submit" }, "Look up"),
    ),
    h("div", { class: "columns" }, main, h("div", { class: "stack" }, intake(space, refresh), list.element)),
  ];
}

/**
 * @param {Space} space
 * @param {string} name empty for all names
 */
async function nameView(space, name) {
  const first = await space.facts({ about: name, limit: "200" });
  if (first.facts.length === 0) {
    const passages = name ? (await space.search(name)).passages : [];
    return [
      card(
        "No facts",
        h("p", {}, name ? `No fact has exactly the name "${name}".` : "Add some text, and its facts appear here."),
      ),
      passages.length > 0 &&
        card(
          "Sentences with these words",
          passages.map((passage) => source(passage, name.split(/\s+/))),
        ),
    ];
  }
  const timeline = paged(async (cursor) => {
    const page = cursor ? await space.facts({ about: name, limit: "200", cursor }) : first;
    return {
      content: h(
        "ol",
        { class: "trail" },
        bySentence(page.facts).map((facts) => event(facts, name)),
      ),
      next: page.next,
    };
  });
  return [name && card("Graph", graph(name, first.facts)), card(name ? "Timeline" : "Latest facts", timeline)];
}

/**
 * @param {[Fact, ...Fact[]]} facts of one sentence
 * @param {string} name
 */
function event(facts, name) {
  return h("li", {}, when(facts[0].time), source(facts[0], [name]), triples(facts.toReversed()));
}
