/** @import { Answer, Reply, Space } from "./api.js" */
import * as api from "./api.js";
import { rows, source } from "./cite.js";
import { button, card, count, form, h, load, outlet } from "./dom.js";
import { go, link, parameter } from "./place.js";

const SAMPLE = [
  { id: "sample/january", time: "2026-01-12", text: "Team Orchid owns billing. Nadia leads Team Orchid." },
  { id: "sample/march", time: "2026-03-02", text: "Omar leads Team Atlas. He works in Lisbon." },
  { id: "sample/june", time: "2026-06-08", text: "Team Atlas took over billing." },
];

const SOURCES_SHOWN = 6;

export function askView() {
  const space = api.chosenSpace();
  const [asked, asOf] = [parameter("q"), parameter("as_of")];
  const question = h("input", {
    type: "search",
    class: "grow",
    required: true,
    value: asked,
    placeholder: "Ask a question",
    "aria-label": "Question",
  });
  const time = h("input", { type: "datetime-local", value: localTime(asOf), max: "9999-12-31T23:59" });
  const submit = () => go(link("ask", { q: question.value, as_of: time.value && new Date(time.value).toISOString() }));
  const toNow = () => go(link("ask", { q: question.value }));
  return [
    form(
      "stack tight large",
      submit,
      h("div", { class: "row" }, question, h("button", { type: "submit" }, "Ask")),
      h(
        "div",
        { class: "row" },
        h("label", {}, "As of", time),
        asOf ? button("Back to now", toNow) : h("span", { class: "faint" }, "Leave empty for now."),
      ),
    ),
    load(outlet(), async () =>
      asked ? replyView(await space.ask(asked, asOf, parameter("guess") !== "")) : welcome(space),
    ),
  ];
}

/** @param {string} time */
function localTime(time) {
  const date = new Date(time);
  return Number.isNaN(date.getTime())
    ? ""
    : new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** @param {Space} space */
async function welcome(space) {
  const stats = await space.stats();
  if (stats.documents > 0) {
    const holdings = `${count(stats.facts, "fact")} from ${count(stats.documents, "document")}`;
    return h(
      "p",
      { class: "faint" },
      `This space holds ${holdings}. Ask who, what, where, when or how many. Press / to start typing.`,
    );
  }
  const result = outlet();
  const addSample = async () => {
    await space.write(SAMPLE);
    go(link("ask", { q: "Who leads the team that owns billing?" }));
    return null;
  };
  return card(
    "This space is empty",
    h("p", {}, "Engram reads your sentences once, and answers from them with its sources."),
    h(
      "div",
      { class: "row" },
      button("Try five sample sentences", () => load(result, addSample)),
      h("a", { href: link("explore") }, "Add your own text or files"),
    ),
    result,
  );
}

/** @param {Reply} reply */
function replyView(reply) {
  const here = { q: parameter("q"), as_of: parameter("as_of") };
  const teach = h("a", { class: "faint", href: link("teach", here) }, "Teach the right answer");
  const passages = reply.passages.map((passage) => source(passage));
  if (reply.answers.length === 0) {
    const guess =
      !parameter("guess") &&
      h("a", { class: "faint", href: link("ask", { ...here, guess: "1" }) }, "Show the best guess");
    return [
      card("No answer", h("p", {}, reply.reason), h("div", { class: "row" }, guess, teach)),
      passages.length > 0 && card("Nearest sentences", passages),
    ];
  }
  const guessedNames = reply.names
    .filter((name) => !name.exact)
    .map((name) => h("p", { class: "faint" }, `Took "${name.written}" for ${name.symbol}.`));
  return h(
    "div",
    { class: "columns" },
    h(
      "div",
      { class: "stack" },
      card(
        reply.answers.length === 1 ? "Answer" : count(reply.answers.length, "answer"),
        guessedNames,
        h("ul", { class: "lines" }, reply.answers.map(answerView)),
        reply.truncated && h("p", { class: "faint" }, "The list was cut: there may be more answers."),
        teach,
      ),
      passages.length > 0 && card("Newer, and perhaps a change", passages),
    ),
    h(
      "div",
      { class: "stack" },
      reply.parts.length > 0 &&
        card(
          "How the question was split",
          h(
            "ol",
            { class: "trail" },
            reply.parts.map((part) => h("li", {}, part.words)),
          ),
        ),
      card("Program", h("ol", { class: "trail" }, reply.steps.map(stepView))),
      reply.tokens.length > 0 &&
        card(
          "Why this program",
          h("p", { class: "faint" }, "The reranker scores each token. The program with the greatest sum wins."),
          h("div", { class: "chips" }, reply.tokens.map(tokenView)),
        ),
    ),
  );
}

/** @param {Answer} answer */
function answerView(answer) {
  const sources = [
    ...answer.evidence.filter(({ cell }) => !cell).map((evidence) => source(evidence, [answer.text])),
    ...rows(answer.evidence),
  ];
  const more = sources.slice(SOURCES_SHOWN);
  return h(
    "li",
    { class: "answer stack tight" },
    h(
      "div",
      { class: "row" },
      h("h3", { class: "grow" }, answer.text),
      h("label", {}, "Confidence", h("meter", { value: answer.confidence }), answer.confidence.toFixed(2)),
    ),
    answer.possibly_outdated && h("p", { class: "danger" }, "Possibly outdated"),
    sources.slice(0, SOURCES_SHOWN),
    more.length > 0 && h("details", {}, h("summary", {}, count(more.length, "more source")), more),
  );
}

/**
 * @param {Reply["steps"][number]} step
 * @param {number} index
 */
function stepView({ step, count: total, values }, index) {
  const rest = total - values.length;
  return h(
    "li",
    {},
    h("code", {}, h("b", {}, `v${index}`), ` = ${step}`),
    h(
      "div",
      { class: "chips" },
      values.map((value) => h("span", { class: "chip" }, value)),
      (rest > 0 || total === 0) &&
        h("span", { class: "faint" }, total === 0 ? "nothing" : `and ${rest.toLocaleString("en")} more`),
    ),
  );
}

/** @param {Reply["tokens"][number]} token */
function tokenView({ text, score }) {
  return h("span", { class: "chip token" }, text, " ", h("b", { class: score < 0 ? "danger" : "" }, score.toFixed(2)));
}
