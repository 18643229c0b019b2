/** @import { Status } from "./api.js" */
import * as api from "./api.js";
import { act, button, card, fill, h, load, outlet, problem } from "./dom.js";
import { link } from "./place.js";

const REFRESH_MILLISECONDS = 2000;
const RATE_SAMPLES = 6;

export function statusView() {
  const element = h("div", { class: "stack" });
  const dropping = outlet();
  /** @type {{ at: number, written: number }[]} */
  const samples = [];
  const refresh = async () => {
    const status = await api.status();
    const now = {
      at: performance.now(),
      written: status.sentences_written ?? status.spaces.reduce((sum, space) => sum + space.sentences, 0),
    };
    const then = samples.at(-RATE_SAMPLES) ?? samples[0];
    samples.push(now);
    return panels(
      status,
      then ? Math.max(0, (1000 * (now.written - then.written)) / (now.at - then.at)) : null,
      dropping,
    );
  };
  /** @param {Error} failure */
  const down = (failure) => [card("Node", h("h3", {}, "Down")), problem(failure.message)];
  const watch = async () => {
    while (element.isConnected) {
      // Drawing it anew must not take a link or a button from under the keyboard.
      const content = await refresh().catch(down);
      const focused = [...element.querySelectorAll("a, button")].indexOf(
        /** @type {Element} */ (document.activeElement),
      );
      /** @type {HTMLElement | undefined} */ (fill(element, content).querySelectorAll("a, button")[focused])?.focus({
        preventScroll: true,
      });
      await new Promise((resolve) => setTimeout(resolve, REFRESH_MILLISECONDS));
    }
  };
  setTimeout(watch, REFRESH_MILLISECONDS);
  return [dropping, load(element, () => refresh().catch(down))];
}

/**
 * @param {string} name
 * @param {Element} result
 */
function dropButton(name, result) {
  const drop = async () => {
    await api.drop(name);
    return h("p", {}, `Dropped ${name}.`);
  };
  const element = button(
    "Drop",
    () => confirm(`Drop the space "${name}", with all that it holds?`) && act(result, drop),
    "small danger",
  );
  element.setAttribute("aria-label", `Drop ${name}`);
  return element;
}

/**
 * @param {Status} status
 * @param {number | null} rate in sentences a second
 * @param {Element} dropping where to say how dropping a space went
 */
function panels({ ready, right, spaces, stream, truncated }, rate, dropping) {
  const paused = Object.entries(stream?.paused ?? {});
  const lag = stream ? `${Math.max(0, ...stream.lags.map((topic) => topic.seconds)).toFixed(1)} s` : "No stream";
  /** @type {(title: string, figure: string) => HTMLElement} */
  const figure = (title, text) => card(title, h("h3", {}, text));
  return [
    h(
      "div",
      { class: "figures" },
      figure("Node", paused.length > 0 ? "Paused" : ready ? "Ready" : "Catching up"),
      figure("Sentences", number(spaces.reduce((sum, space) => sum + space.sentences, 0))),
      figure("Ingest rate", rate === null ? "…" : `${number(rate)} a second`),
      figure("Lag", lag),
    ),
    ...paused.map(([role, cause]) => h("p", { class: "problem" }, `${role}: ${cause}`)),
    card(
      truncated ? `The first ${number(spaces.length)} spaces` : "Spaces",
      table(
        ["Name", "Documents", "Sentences", "Without facts", "Facts", "Model", ""],
        spaces.map((space) => [
          h("a", { href: link("ask", { space: space.name }) }, space.name),
          ...[space.documents, space.sentences, space.sentences_without_facts, space.facts].map(number),
          h("code", { title: space.model }, space.model_name ?? space.model.slice(0, 12)),
          right === "admin" ? dropButton(space.name, dropping) : "",
        ]),
      ),
    ),
    stream &&
      card(
        "Stream",
        table(
          ["Topic", "Records behind", "Seconds behind"],
          stream.lags.map(({ topic, records, seconds }) => [topic, number(records), seconds.toFixed(1)]),
        ),
        h("p", { class: "faint" }, `Dead letters since this node started: ${number(stream.dead_letters)}`),
      ),
  ];
}

/**
 * @param {string[]} headings
 * @param {(Node | string)[][]} rows
 */
function table(headings, rows) {
  const head = h(
    "tr",
    {},
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  const body = rows.map((cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h("td", {}, cell)),
    ),
  );
  return h("div", { class: "scroll" }, h("table", {}, h("thead", {}, head), h("tbody", {}, body)));
}

/** @param {number} value */
function number(value) {
  return value.toLocaleString("en", { maximumFractionDigits: value < 10 ? 1 : 0 });
}
