// Sends files, one after another. Their progress and refusals stand above every view, until they are dismissed.
/** @import { Space } from "./api.js" */
import * as api from "./api.js";
import { button, count, fill, h, problem } from "./dom.js";

/** The choices that settle a file which can be read in two ways, by the flag that its refusal names. */
const NOTATIONS = [
  { name: "dates", value: "dmy", label: "Day first" },
  { name: "dates", value: "mdy", label: "Month first" },
  { name: "decimal", value: "point", label: "1,234.5" },
  { name: "decimal", value: "comma", label: "1.234,5" },
];

export const tray = h("section", { class: "tray stack tight", "aria-label": "Uploads", "aria-live": "polite" });

let queue = Promise.resolve();

/** @param {FileList | null | undefined} files */
export function upload(files) {
  const space = api.chosenSpace();
  for (const file of files ?? []) {
    const line = h("div", { class: "row" });
    tray.append(line);
    enqueue(space, file, { name: file.name, new: "true" }, line);
  }
}

export function isUploading() {
  return tray.querySelector("[aria-busy]") !== null;
}

/**
 * @param {Space} space
 * @param {File} file
 * @param {Record<string, string>} choices
 * @param {HTMLElement} line
 */
function enqueue(space, file, choices, line) {
  const { name = file.name } = choices;
  /** @type {(label: string, more: Record<string, string>) => HTMLElement} */
  const offer = (label, more) => button(label, () => enqueue(space, file, { ...choices, ...more }, line));
  const send = async () => {
    const limit = (await api.status()).body_limit;
    if (file.size > limit) {
      throw new api.Refusal({ detail: `It is over the limit of ${limit >> 20} MiB. Use engram ingest.` });
    }
    const { ids, notices = [] } = await space.upload(file, choices);
    const verb = choices.new ? "Stored" : "Replaced with";
    return [
      h(
        "p",
        { class: "grow" },
        `${verb} ${count(ids.length, "document")} from ${name}, in ${space.name}. ${notices.map(plain).join(" ")}`,
      ),
    ];
  };
  /** @param {Error} failure */
  const refused = (failure) => [
    h(
      "div",
      { class: "grow" },
      problem(`${failure.message.startsWith(name) ? "" : `${name}: `}${plain(failure.message)}`),
    ),
    ...(!(failure instanceof api.Refusal)
      ? [offer("Try again", {})]
      : failure.code === "file_exists"
        ? [offer("Replace it", { new: "" }), offer("Keep both", { name: numbered(name) })]
        : NOTATIONS.filter((choice) => failure.message.includes(`--${choice.name} `)).map((choice) =>
            offer(choice.label, { [choice.name]: choice.value }),
          )),
  ];
  fill(line, `Reading ${name}…`).setAttribute("aria-busy", "true");
  queue = queue
    .then(send)
    .catch(refused)
    .then((content) =>
      fill(
        line,
        content,
        button("Dismiss", () => line.remove()),
      ).removeAttribute("aria-busy"),
    );
}

/**
 * Without its advice for the command line.
 * @param {string} message
 */
function plain(message) {
  return message.replace(/[;,] [^;]*--(?:dates|decimal|format)\b.*/s, ".");
}

/**
 * "notes.md" becomes "notes (2).md", and that "notes (3).md".
 * @param {string} name
 */
function numbered(name) {
  return name.replace(
    /(?: \((\d+)\))?((?:\.[^.]+)?(?:\.gz)?)$/,
    (_, number = "1", end) => ` (${Number(number) + 1})${end}`,
  );
}
