/** @import { Space } from "./api.js" */
import { act, button, card, h, outlet } from "./dom.js";
import { go, link } from "./place.js";

const SAMPLE = [
  { id: "sample/january", time: "2026-01-12", text: "Team Orchid owns billing. Nadia leads Team Orchid." },
  { id: "sample/march", time: "2026-03-02", text: "Omar leads Team Atlas. He works in Lisbon." },
  { id: "sample/june", time: "2026-06-08", text: "Team Atlas took over billing." },
];

/**
 * What every view shows of a space with nothing in it.
 * @param {Space} space
 */
export function sampleOffer(space) {
  const result = outlet();
  const question = link("ask", { q: "Who leads the team that owns billing?" });
  const addSample = async () => {
    await space.write(SAMPLE);
    go(question);
    return null;
  };
  return card(
    "This space is empty",
    h("p", {}, "Engram reads your sentences once, and answers from them with its sources."),
    h(
      "div",
      { class: "row" },
      button("Try five sample sentences", () => act(result, addSample)),
      h("a", { href: link("explore") }, "Add your own text or files"),
    ),
    result,
  );
}
