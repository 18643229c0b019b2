// The card that takes pasted text, and files.
/** @import { Space } from "./api.js" */
import { documentLink } from "./cite.js";
import { act, card, form, h, outlet } from "./dom.js";
import { drafted, draftOf, setDraft } from "./drafts.js";
import { startOf, timeField } from "./time.js";
import { upload } from "./uploads.js";

/**
 * For each space, how its last Add went, and the id that its text was given. Trying that text again cannot store it twice.
 * @type {Map<string, { result: HTMLElement, text: string, id: string }>}
 */
const adds = new Map();

/** @param {Space} space */
export function intake(space) {
  const last = adds.get(space.name) ?? { result: outlet(), text: "", id: "" };
  adds.set(space.name, last);
  const text = drafted(
    "text",
    h("textarea", { rows: 3, required: true, placeholder: "Paste some sentences", "aria-label": "Text" }),
  );
  const speaker = drafted(
    "speaker",
    h("input", { class: "grow", placeholder: "Speaker (optional)", "aria-label": "Speaker" }),
  );
  const id = drafted("id", h("input", { class: "grow", placeholder: "Id (optional)", "aria-label": "Id" }));
  const time = drafted("time", timeField());
  const add = async () => {
    const [words, named] = [text.value, id.value];
    if (words !== last.text) {
      [last.text, last.id] = [words, crypto.getRandomValues(new BigUint64Array(1)).join("")];
    }
    const document = {
      id: named.trim() || `pasted/${last.id}`,
      text: words,
      time: startOf(time) || null,
      speaker: speaker.value.trim() || null,
    };
    if (named.trim() && (await has(space, document.id)) && !confirm(`Replace the document "${document.id}"?`)) {
      return null;
    }
    await space.write([document]);
    last.text = "";
    // What has been typed meanwhile stays.
    const now = draftOf(text);
    setDraft(text, now.startsWith(words) ? now.slice(words.length).trimStart() : now);
    setDraft(id, draftOf(id) === named ? "" : draftOf(id));
    return h("p", {}, "Stored ", documentLink(document.id), ".");
  };
  const picker = h("input", { type: "file", multiple: true, "aria-label": "Files" });
  picker.onchange = () => {
    upload(picker.files);
    picker.value = "";
  };
  return card(
    "Add",
    form(
      "stack tight",
      () => act(last.result, add),
      text,
      h("div", { class: "row" }, speaker, id),
      h(
        "div",
        { class: "row" },
        h("label", { class: "grow" }, "Said on", time),
        h("button", { type: "submit" }, "Add"),
      ),
    ),
    last.result,
    h(
      "div",
      { class: "drop" },
      h(
        "p",
        { class: "faint" },
        "Or drop files anywhere: text, web pages, PDF, office files, sheets, mail, captions or chats.",
      ),
      picker,
    ),
  );
}

/**
 * @param {Space} space
 * @param {string} id
 */
async function has(space, id) {
  return (await space.documents({ prefix: id, limit: "1" })).documents[0]?.id === id;
}
