/** @import { Entry } from "./api.js" */
import { svg } from "./dom.js";
import { link } from "./place.js";

const NEIGHBOURS = 8;
const [ACROSS, DOWN] = [205, 120];

/**
 * A name, and around it those that its newest facts lead to. What no longer holds is dashed, and gives way to what does.
 * @param {string[]} names its own, and then its others
 * @param {Entry[]} facts newest first
 */
export function graph(names, facts) {
  const [name = ""] = names;
  const isOwn = (/** @type {string} */ symbol) => names.some((own) => own.toLowerCase() === symbol.toLowerCase());
  const edges = facts
    .toSorted((a, b) => Number(b.holds) - Number(a.holds))
    .map(({ fact: [subject = "", relation = "", object = ""], holds }) => ({
      other: isOwn(subject) ? object : subject,
      relation,
      outward: isOwn(subject),
      holds,
    }))
    .filter(({ other }) => !isOwn(other));
  const newest = [...Map.groupBy(edges, (edge) => edge.other.toLowerCase()).values()]
    .flatMap((same) => same.slice(0, 1))
    .slice(0, NEIGHBOURS);
  const spokes = newest.map(({ other, relation, outward, holds }, index) => {
    const angle = (2 * Math.PI * index) / newest.length + Math.PI / 8;
    const [x, y] = [ACROSS * Math.cos(angle), -DOWN * Math.sin(angle)];
    const heading = (Math.atan2(y, x) * 180) / Math.PI + (outward ? 0 : 180);
    return svg(
      "g",
      {},
      svg("line", { x2: x, y2: y, class: holds ? null : "ended" }),
      svg("path", { d: "M-5-4 5 0-5 4z", transform: `translate(${0.86 * x} ${0.86 * y}) rotate(${heading})` }),
      svg("text", { x: 0.55 * x, y: 0.55 * y + 4, class: "relation" }, short(relation)),
      svg(
        "a",
        { href: link("explore", { name: other }) },
        svg("title", {}, other),
        svg("circle", { cx: x, cy: y, r: 6 }),
        svg("text", { x, y: y + (y > 0 ? 23 : -13) }, short(other)),
      ),
    );
  });
  return svg(
    "svg",
    { class: "graph", viewBox: "-290 -150 580 300", role: "group", "aria-label": `The names around ${name}` },
    spokes,
    svg("circle", { r: 9 }),
    svg("text", { y: 27, "font-weight": 700 }, short(name)),
  );
}

/** @param {string} text */
function short(text) {
  const letters = [...text];
  return letters.length > 22 ? `${letters.slice(0, 21).join("")}…` : text;
}
