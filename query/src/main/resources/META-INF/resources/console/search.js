/** @import { Hit, Space } from "./api.js" */
import * as api from "./api.js";
import { marked, origin } from "./cite.js";
import { card, count, form, h, load, outlet } from "./dom.js";
import { drafted, sent } from "./drafts.js";
import { go, link, parameter } from "./place.js";
import { sampleOffer } from "./sample.js";
import { endOf, startOf, timeField } from "./time.js";

const PAGE = 10;

/** The filters that are plain text, by their parameters. */
const FILTERS = { speaker: "Speaker", thread: "Thread", prefix: "Id starts with", where: "Metadata, as team=atlas" };

export function searchView() {
  const space = api.chosenSpace();
  const given = Object.fromEntries(
    ["q", "since", "as_of", "limit", ...Object.keys(FILTERS)].map((name) => [name, parameter(name)]),
  );
  /** @type {(name: string, field: HTMLInputElement) => HTMLInputElement} */
  const kept = (name, field) => drafted(`search/${name}/${parameter(name)}`, field);
  const words = kept(
    "q",
    h("input", {
      type: "search",
      class: "grow",
      required: true,
      value: parameter("q"),
      placeholder: "Words, or their meaning",
      "aria-label": "Words",
    }),
  );
  const filters = Object.entries(FILTERS).map(([name, label]) =>
    kept(name, h("input", { name, class: "grow", value: parameter(name), placeholder: label, "aria-label": label })),
  );
  const since = kept("since", timeField(parameter("since")));
  const until = kept("as_of", timeField(parameter("as_of")));
  const submit = () => {
    sent(words, since, until, ...filters);
    go(
      link("search", {
        q: words.value,
        since: startOf(since),
        as_of: endOf(until),
        ...Object.fromEntries(filters.map(({ name, value }) => [name, value.trim()])),
      }),
    );
  };
  return [
    form(
      "stack tight large",
      submit,
      h("div", { class: "row" }, words, h("button", { type: "submit" }, "Search")),
      h("div", { class: "row" }, filters),
      h("div", { class: "row" }, h("label", {}, "From", since), h("label", {}, "Until", until)),
    ),
    load(outlet(), () => results(space, given)),
  ];
}

/**
 * @param {Space} space
 * @param {Record<string, string>} given
 */
async function results(space, given) {
  if ((await space.stats()).documents === 0) {
    return sampleOffer(space);
  }
  if (!given.q) {
    return null;
  }
  const { passages, truncated } = await space.search(given);
  const more =
    truncated && h("a", { href: link("search", { ...given, limit: String(passages.length + PAGE) }) }, "Show more");
  return passages.length === 0
    ? card("No passages", h("p", {}, "Nothing matches these words and filters."))
    : card(
        "Passages",
        h("p", { class: "faint" }, `The best ${count(passages.length, "passage")}. They may be outdated.`),
        h("ol", { class: "lines" }, passages.map(hitView)),
        more,
      );
}

/** @param {Hit} hit */
function hitView(hit) {
  const path = [...new Set([hit.title, ...hit.headings])].filter(Boolean).join(" › ");
  return h(
    "li",
    {},
    path && h("b", {}, path),
    h("blockquote", { class: "source" }, h("p", { class: "prose" }, marked(hit.text, [hit.sentence])), origin(hit)),
  );
}
