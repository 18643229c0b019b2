// The API key, which is kept for this tab only.
import { button, form, h } from "./dom.js";
import { go } from "./place.js";

/** @type {Promise<void> | null} */
let asking = null;

export function key() {
  return sessionStorage.getItem("key");
}

/**
 * Resolves once another key has been given, and fails if the dialog is closed without one.
 * @param {string} reason
 */
export function askForKey(reason) {
  asking ??= new Promise((resolve, reject) => {
    const field = h("input", {
      type: "password",
      class: "grow",
      required: true,
      pattern: " *[!-~]+ *",
      "aria-label": "API key",
    });
    /** @param {() => void} settle */
    const end = (settle) => {
      asking = null;
      settle();
      dialog.remove();
      dispatchEvent(new Event("key"));
    };
    const use = () => {
      sessionStorage.setItem("key", field.value.trim());
      end(resolve);
    };
    const forget = () => {
      sessionStorage.removeItem("key");
      location.reload();
    };
    const dialog = h(
      "dialog",
      { close: () => end(() => reject(new Error(reason))) },
      form(
        "stack",
        use,
        h("p", {}, reason),
        h("div", { class: "row" }, field, h("button", { type: "submit" }, "Use key")),
        key() !== null && h("div", {}, button("Forget this key", forget)),
      ),
    );
    document.body.append(dialog);
    dialog.showModal();
  });
  return asking;
}

export function changeKey() {
  return askForKey("Give another key, or forget this one.").then(
    () => go(location.hash),
    () => null,
  );
}
