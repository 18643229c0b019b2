// Adds, lists, shows and deletes documents.
/** @import { Space } from "./api.js" */
import * as api from "./api.js";
import { bySentence, documentLink, marked, SURE, triples } from "./cite.js";
import { button, card, count, fill, form, h, load, outlet, paged, when } from "./dom.js";
import { go, link } from "./place.js";

/**
 * @param {Space} space
 * @param {() => unknown} changed
 */
export function intake(space, changed) {
  const text = h("textarea", { rows: 3, required: true, placeholder: "Paste some sentences", "aria-label": "Text" });
  const id = h("input", { class: "grow", placeholder: "Id (optional)", "aria-label": "Id" });
  const result = outlet();
  const add = async () => {
    const { ids } = await space.write([{ id: id.value.trim() || null, text: text.value }]);
    [text.value, id.value] = ["", ""];
    changed();
    return h("p", {}, "Stored ", ids.map(documentLink), ".");
  };
  /** @param {File[]} files */
  const upload = async (files) => {
    const limit = (await api.status()).body_limit;
    const lines = [];
    for (const file of files) {
      try {
        if (file.size > limit) {
          throw new Error(`${file.name}: it is over the limit of ${limit >> 20} MiB. Use engram ingest.`);
        }
        lines.push(h("p", {}, `Stored ${count((await space.upload(file)).ids.length, "document")} from ${file.name}.`));
      } catch (failure) {
        lines.push(h("p", { class: "problem", role: "alert" }, /** @type {Error} */ (failure).message));
      }
    }
    changed();
    return lines;
  };
  /** @param {FileList | null | undefined} given */
  const take = (given) => {
    const files = [...(given ?? [])];
    picker.value = "";
    load(fill(result, `Reading ${count(files.length, "file")}…`), () => upload(files));
  };
  const picker = h("input", { type: "file", multiple: true, "aria-label": "Files" });
  picker.onchange = () => take(picker.files);
  const element = card(
    "Add",
    form(
      "stack tight",
      () => load(result, add),
      text,
      h("div", { class: "row" }, id, h("button", { type: "submit" }, "Add")),
    ),
    h(
      "div",
      { class: "drop" },
      h("p", { class: "faint" }, "Or drop files: text, web pages, PDF, office files, sheets, mail, captions or chats."),
      picker,
    ),
    result,
  );
  element.ondragover = (event) => {
    event.preventDefault();
    element.classList.add("dragging");
  };
  element.ondragleave = () => element.classList.remove("dragging");
  element.ondrop = (event) => {
    element.classList.remove("dragging");
    if (event.dataTransfer?.files.length) {
      event.preventDefault();
      take(event.dataTransfer.files);
    }
  };
  return element;
}

/** @param {Space} space */
export function documentList(space) {
  const list = h("div");
  const refresh = () =>
    fill(
      list,
      paged(async (cursor) => {
        const { documents, next } = await space.documents(prefix.value, cursor);
        const rows = documents.map(({ id, facts }) =>
          h(
            "li",
            { class: "row" },
            h("span", { class: "grow" }, documentLink(id)),
            h("span", { class: "faint" }, count(facts, "fact")),
          ),
        );
        return {
          content: rows.length > 0 ? h("ul", { class: "lines" }, rows) : h("p", { class: "faint" }, "None."),
          next,
        };
      }),
    );
  const prefix = h("input", {
    placeholder: "Ids that start with…",
    "aria-label": "Start of the ids",
    input: () => refresh(),
  });
  return { element: card("Documents", prefix, list), refresh };
}

/**
 * @param {Space} space
 * @param {string} id
 */
export async function documentView(space, id) {
  const { title, text, time } = await space.read(id);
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
      return [before, h("li", {}, h("p", {}, marked(group[0].sentence, symbols)), triples(group))];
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
      button("Delete", () => confirm(`Delete "${id}" and its facts?`) && load(result, remove), "danger"),
    ),
    h("p", { class: "faint" }, title && `${id}, `, when(time)),
    result,
    body,
  );
}
