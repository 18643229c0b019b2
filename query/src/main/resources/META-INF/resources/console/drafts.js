// What has been typed and not sent. It outlives a move, an outage and a reload, and ends with the tab.
import { space } from "./place.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

/**
 * The field that shows each draft now.
 * @type {Map<string, Field>}
 */
const shown = new Map();

/**
 * Gives a field its draft, if it has one in this space, and keeps what is typed there.
 * @template {Field} F
 * @param {string} name
 * @param {F} field
 */
export function drafted(name, field) {
  const key = JSON.stringify(["draft", space(), name]);
  field.dataset.draft = key;
  field.value = sessionStorage.getItem(key) ?? field.value;
  field.addEventListener("input", () => keep(key, field.value));
  shown.set(key, field);
  return field;
}

/**
 * What a field holds now, also if its view has been drawn again since.
 * @param {Field} field
 */
export function draftOf(field) {
  return (shown.get(field.dataset.draft ?? "") ?? field).value;
}

/**
 * @param {Field} field
 * @param {string} value
 */
export function setDraft(field, value) {
  const key = field.dataset.draft ?? "";
  (shown.get(key) ?? field).value = value;
  keep(key, value);
}

/**
 * For fields whose text has gone into the address.
 * @param {Field[]} fields
 */
export function sent(...fields) {
  for (const field of fields) {
    keep(field.dataset.draft ?? "", "");
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
function keep(key, value) {
  sessionStorage.removeItem(key);
  if (value) {
    sessionStorage.setItem(key, value);
  }
}
