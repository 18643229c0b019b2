/** @import { Answer, Reply, Space } from "./api.js" */
import * as api from "./api.js";
import { rows, source } from "./cite.js";
import { button, card, count, form, h, load, outlet } from "./dom.js";
import { drafted, sent } from "./drafts.js";
import { go, link, parameter } from "./place.js";
import { sampleOffer } from "./sample.js";
import { endOf, timeField } from "./time.js";

const SOURCES_SHOWN = 6;

export function askView() {
  const space = api.chosenSpace();
  const [asked, asOf] = [parameter("q"), parameter("as_of")];
  const question = drafted(
    `question/${asked}`,
    h("input", {
      type: "search",
      class: "grow",
      required: true,
      value: asked,
      placeholder: "Ask a question",
      "aria-label": "Question",
    }),
  );
  const time = timeField(asOf);
  /** @param {string} moment */
  const submit = (moment) => {
    sent(question);
    go(link("ask", { q: question.value, as_of: moment }));
  };
  return [
    form(
      "stack tight large",
      () => submit(endOf(time)),
      h("div", { class: "row" }, question, h("button", { type: "submit" }, "Ask")),
      h(
        "div",
        { class: "row" },
        h("label", {}, "As of", time),
        asOf ? button("Back to now", () => submit("")) : h("span", { class: "faint" }, "Leave empty for now."),
      ),
    ),
    load(outlet(), () => outcome(space, asked, asOf)),
  ];
}

/**
 * @param {Space} space
 * @param {string} question
 * @param {string} asOf
 */
async function outcome(space, question, asOf) {
  const wantsGuess = parameter("guess") !== "";
  const stats = await space.stats();
  const reply = question && stats.documents > 0 ? await space.ask(question, asOf, false) : null;
  if (!reply) {
    const holdings = `${count(stats.facts, "fact")} from ${count(stats.documents, "document")}`;
    return stats.documents === 0
      ? sampleOffer(space)
      : h(
          "p",
          { class: "faint" },
          `This space holds ${holdings}. Ask who, what, where, when or how many. Press / to start typing.`,
        );
  }
  const guess = wantsGuess && reply.answers.length === 0 ? await space.ask(question, asOf, true) : null;
  return [replyView(reply), guess && guessView(guess)].flat();
}

/** @param {Reply} guess */
function guessView({ answers: [best] }) {
  return card(
    "Rejected guess",
    h(
      "p",
      { class: best ? "danger" : "" },
      best ? "This is too unsure to be an answer, and may well be wrong." : "There is none.",
    ),
    best && h("ul", { class: "guess" }, answerView(best)),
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
