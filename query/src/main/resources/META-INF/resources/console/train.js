// Has the service teach a model from the pairs, shows the scores, and switches the space to it.
/** @import { Move, Space, Tally, Teaching } from "./api.js" */
import * as api from "./api.js";
import { act, button, card, count, download, fill, h, load, outlet, problem } from "./dom.js";

const FEWEST_PAIRS = 10;
const POLL_MILLISECONDS = 1000;

/** @param {() => string[]} pairs a line for each */
export function trainingCard(pairs) {
  const space = api.chosenSpace();
  const [start, result, state] = [h("div", { class: "row" }), outlet(), outlet()];
  /** @param {() => Promise<unknown>} change */
  const begin = (change) =>
    act(result, async () => {
      await change();
      follow();
      return null;
    });
  const follow = () =>
    load(state, async () => {
      const [teaching, move] = await Promise.all([space.teaching(), space.move()]);
      if (teaching.running || move?.running) {
        setTimeout(() => state.isConnected && follow(), POLL_MILLISECONDS);
      }
      return stateView(space, teaching, move, begin);
    });
  const refresh = () => {
    const train = button("Train", () => begin(() => space.teach(pairs().join(""))));
    const missing = FEWEST_PAIRS - pairs().length;
    train.disabled = missing > 0;
    fill(start, train, missing > 0 && h("span", { class: "faint" }, `Add ${count(missing, "more pair")}.`));
  };
  refresh();
  const element = card(
    "Then train",
    h(
      "p",
      {},
      `Training needs at least ${FEWEST_PAIRS} pairs, and learns a kind of question from a few dozen. A pair with no answer teaches when to give none.`,
    ),
    start,
    follow(),
    result,
    h(
      "details",
      {},
      h("summary", {}, "The same from a terminal"),
      h("pre", {}, commands(space.name)),
      h("p", { class: "faint" }, "Download the pairs first. If the service has keys, put one in ENGRAM_KEY."),
    ),
  );
  return { element, refresh };
}

/**
 * @param {Space} space
 * @param {Teaching} teaching
 * @param {Move | null} moving
 * @param {(change: () => Promise<unknown>) => unknown} begin
 */
function stateView(space, { running, progress, error, model, taught, held_out: heldOut }, moving, begin) {
  if (running) {
    return h("p", { role: "status" }, `Training. ${progress.at(-1) ?? ""}`);
  }
  const log =
    progress.length > 0 &&
    h("details", { open: error !== null }, h("summary", {}, "How it went"), h("pre", {}, progress.join("\n")));
  if (!model || !taught || !heldOut) {
    return [error && problem(error), log];
  }
  const save = async () => download(await space.taughtModel(), "taught.model");
  const isSwitched = moving?.model === model;
  return [
    scores([
      ["Taught", taught],
      ["Held out", heldOut],
    ]),
    h(
      "p",
      { class: "faint" },
      "Exactly right answers. Only the pairs that were held out show how it does on new questions.",
    ),
    log,
    moving?.error && !isSwitched && problem(moving.error),
    moving?.running
      ? h(
          "p",
          { role: "status" },
          `Switching. ${moving.move ? `${moving.move.encoded} of ${count(moving.move.documents, "document")} read again.` : ""}`,
        )
      : h(
          "div",
          { class: "row" },
          isSwitched
            ? h("p", { role: "status" }, "The space uses this model now.")
            : button("Switch to this model", () => begin(space.switchModel)),
          button("Download the model", () => begin(save)),
        ),
  ];
}

/** @param {[string, Tally][]} rows */
function scores(rows) {
  const head = h(
    "tr",
    {},
    ["Pairs", "Before", "After"].map((heading) => h("th", { scope: "col" }, heading)),
  );
  const body = rows.map(([name, { pairs, before, after }]) =>
    h(
      "tr",
      {},
      [name, `${before} of ${pairs}`, `${after} of ${pairs}`].map((cell) => h("td", {}, cell)),
    ),
  );
  return h("table", {}, h("thead", {}, head), h("tbody", {}, body));
}

/** @param {string} space */
function commands(space) {
  const quoted = (/** @type {string} */ word) => `'${word.replaceAll("'", "'\\''")}'`;
  const options = `--url ${quoted(new URL(".", location.href).href)} --space=${quoted(space)}`;
  return [
    `engram export ${options} > documents.jsonl`,
    "engram train --from english --documents documents.jsonl --out taught.model pairs.jsonl",
    `engram reencode ${options} --model taught.model`,
  ].join("\n\n");
}
