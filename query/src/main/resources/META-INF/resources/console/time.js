// Times are shown and entered in the user's zone, to the minute.
import { h } from "./dom.js";

/** @param {string} time in RFC 3339 */
export function when(time) {
  return h(
    "time",
    { class: "faint", datetime: time },
    new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
  );
}

/** @param {string} time in RFC 3339, or empty */
export function timeField(time = "") {
  const date = new Date(time);
  const value = Number.isNaN(date.getTime())
    ? ""
    : new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
  return h("input", { type: "datetime-local", value, max: "9999-12-31T23:59" });
}

/** @param {HTMLInputElement} field */
export function startOf(field) {
  return field.value && new Date(field.value).toISOString();
}

/**
 * The last microsecond of the field's minute, so that all which is shown with that time is within it.
 * @param {HTMLInputElement} field
 */
export function endOf(field) {
  return startOf(field).replace(/\d\d\.\d+Z$/, "59.999999Z");
}
