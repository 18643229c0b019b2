/** @import { Space } from "./api.js" */
import * as api from "./api.js";
import { bySentence, nameLink, SURE, source } from "./cite.js";
import { documentList, documentView } from "./documents.js";
import { card, form, h, load, outlet, paged, whileShown } from "./dom.js";
import { drafted, sent } from "./drafts.js";
import { intake } from "./intake.js";
import { go, link, parameter } from "./place.js";
import { profileView } from "./profile.js";
import { sampleOffer } from "./sample.js";

export function exploreView() {
  const space = api.chosenSpace();
  const [name, id] = [parameter("name"), parameter("document")];
  const input = drafted(
    `name/${name}`,
    h("input", { type: "search", class: "grow", value: name, placeholder: "Look up a name", "aria-label": "Name" }),
  );
  const lookUp = () => {
    sent(input);
    go(link("explore", { name: input.value.trim() }));
  };
  const main = outlet();
  const refresh = () =>
    load(main, () => (id ? documentView(space, id) : name ? profileView(space, name) : latest(space)));
  whileShown(main, "written", refresh);
  return [
    form("row large", lookUp, input, h("button", { type: "submit" }, "Look up")),
    h("div", { class: "columns explore" }, intake(space), refresh(), documentList(space)),
  ];
}

/**
 * Whether their facts still hold takes a while to judge, so these only lead to the names.
 * @param {Space} space
 */
async function latest(space) {
  if ((await space.stats()).documents === 0) {
    return sampleOffer(space);
  }
  const sentences = paged(async (cursor) => {
    const { facts, next } = await space.facts({ limit: "60", cursor });
    const items = bySentence(facts).map((group) => {
      const names = group
        .filter(({ confidence }) => confidence >= SURE)
        .flatMap(({ fact: [subject = "", , object = ""] }) => [subject, object]);
      return h(
        "li",
        {},
        source(group[0]),
        h(
          "div",
          { class: "chips" },
          [...new Set(names)].map((name) => h("span", { class: "chip" }, nameLink(name))),
        ),
      );
    });
    return { content: h("ol", { class: "lines" }, items), next };
  });
  return card("Latest sentences", h("p", { class: "faint" }, "Follow a name to see what holds of it now."), sentences);
}
