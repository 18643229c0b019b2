// Lists, shows and deletes documents.
/** @import { Space } from "./api.js" */
import { bySentence, documentLink, marked, SURE, triples } from "./cite.js";
import { act, button, card, count, fill, h, outlet, paged, whileShown } from "./dom.js";
import { drafted } from "./drafts.js";
import { go, link } from "./place.js";
import { retractButton } from "./retract.js";
import { when } from "./time.js";

/** @param {Space} space */
export function documentList(space) {
  const list = h("div");
  const refresh = () =>
    fill(
      list,
      paged(async (cursor) => {
        const { documents, next } = await space.documents({ q: part.value, cursor });
        const rows = documents.map(({ id, title, facts }) =>
          h(
            "li",
            { class: "row" },
            h("span", { class: "grow" }, documentLink(id), title && h("span", { class: "faint" }, ` ${title}`)),
            h("span", { class: "faint" }, count(facts, "fact")),
          ),
        );
        const none = !cursor && !next && h("p", { class: "faint" }, "None.");
        return { content: rows.length > 0 ? h("ul", { class: "lines" }, rows) : none, next };
      }),
    );
  const part = drafted(
    "documents",
    h("input", { placeholder: "Part of a title or an id", "aria-label": "Find documents", input: refresh }),
  );
  refresh();
  whileShown(list, "written", refresh);
  return card("Documents", part, list);
}

/**
 * @param {Space} space
 * @param {string} id
 */
export async function documentView(space, id) {
  const { title, text, time, speaker } = await space.read(id);
  // The service counts in code points.
  const letters = [...text];
  let shown = 0;
  /** @param {number} end */
  const between = (end) => {
    const gap = letters.slice(shown, end).join("").trim();
    return gap && h("li", { class: "prose faint" }, gap);
  };
  const body = paged(async (cursor) => {
    const { facts, next } = await space.facts({ document: id, cursor });
    const rows = bySentence(facts).flatMap((group) => {
      const before = between(group[0].start);
      shown = Math.max(shown, group[0].end);
      const symbols = group
        .filter((fact) => fact.confidence >= SURE)
        .flatMap(({ fact: [subject = "", , object = ""] }) => [subject, object]);
      return [
        before,
        h(
          "li",
          {},
          h("p", {}, marked(group[0].sentence, symbols)),
          triples(group, (fact) => retractButton(space, fact)),
        ),
      ];
    });
    return { content: h("ul", { class: "lines" }, rows, next === null && between(letters.length)), next };
  });
  const result = outlet();
  const remove = async () => {
    await space.remove(id);
    go(link("explore"));
    return null;
  };
  return card(
    "Document",
    h(
      "div",
      { class: "row" },
      h("h3", { class: "grow" }, title ?? id),
      button("Delete", () => confirm(`Delete "${id}" and its facts?`) && act(result, remove), "danger"),
    ),
    h(
      "p",
      { class: "faint" },
      title && `${id}, `,
      speaker && `${speaker}, `,
      when(time),
      ". The facts are as it states them. A name shows which still hold.",
    ),
    result,
    body,
  );
}
