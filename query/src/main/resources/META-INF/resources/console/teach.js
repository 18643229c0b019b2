// Gathers questions with their right answers. They are kept in this browser.
import { button, card, count, download, fill, form, h, problem } from "./dom.js";
import { drafted, setDraft } from "./drafts.js";
import { parameter, space } from "./place.js";
import { trainingCard } from "./train.js";

/** @typedef {{ question: string, answers: string[], as_of?: string }} Pair */

export function teachView() {
  const store = `pairs/${space()}`;
  /** @returns {Pair[]} */
  const stored = () => JSON.parse(localStorage.getItem(store) ?? "[]");
  const asLines = () => stored().map((pair) => `${JSON.stringify(pair)}\n`);
  const asked = parameter("q");
  const question = drafted(
    `teach/${asked}`,
    h("input", { type: "search", required: true, value: asked, placeholder: "A question", "aria-label": "Question" }),
  );
  const answers = drafted(
    `answers/${asked}`,
    h("textarea", { rows: 3, placeholder: "Its right answers, one on each line", "aria-label": "Answers" }),
  );
  const hint = h("div");
  const list = h("div", { "aria-live": "polite" });
  const training = trainingCard(asLines);
  /** @param {Pair[]} pairs */
  const keep = (pairs) => {
    localStorage.setItem(store, JSON.stringify(pairs));
    draw();
    training.refresh();
  };
  /** @param {Pair} pair */
  const without = (pair) => stored().filter((other) => other.question !== pair.question || other.as_of !== pair.as_of);
  /** @param {string[]} right */
  const add = (right) => {
    const asOf = question.value === asked ? parameter("as_of") : "";
    const pair = { question: question.value.trim(), answers: right, ...(asOf && { as_of: asOf }) };
    keep([pair, ...without(pair)]);
    setDraft(question, "");
    setDraft(answers, "");
    fill(hint);
    question.focus();
  };
  // That a question has no answer is said on purpose, and never by an empty field.
  const submit = () => {
    const lines = answers.value
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    if (lines.length > 0) {
      add(lines);
    } else {
      fill(hint, document.activeElement !== question && problem('Give an answer, or choose "It has no answer".'));
      answers.focus();
    }
  };
  /** @param {Pair} pair */
  const row = (pair) =>
    h(
      "li",
      { class: "row" },
      h(
        "div",
        { class: "grow" },
        pair.question,
        pair.as_of && h("span", { class: "faint" }, ` as of ${pair.as_of}`),
        h(
          "div",
          { class: "chips" },
          pair.answers.length > 0
            ? pair.answers.map((answer) => h("span", { class: "chip" }, answer))
            : h("span", { class: "faint" }, "no answer"),
        ),
      ),
      button("Remove", () => keep(without(pair))),
    );
  const draw = () =>
    fill(
      list,
      stored().length > 0 &&
        card(
          count(stored().length, "pair"),
          h("ul", { class: "lines" }, stored().map(row)),
          h(
            "div",
            {},
            button("Download pairs.jsonl", () => download(new Blob(asLines()), "pairs.jsonl")),
          ),
        ),
    );
  draw();
  const actions = h(
    "div",
    { class: "row" },
    h("button", { type: "submit" }, "Add pair"),
    button("It has no answer", () => question.reportValidity() && add([])),
  );
  return h(
    "div",
    { class: "columns" },
    h(
      "div",
      { class: "stack" },
      card("Give the right answer", form("stack tight", submit, question, answers, hint, actions)),
      list,
    ),
    training.element,
  );
}
