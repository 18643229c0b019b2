// The frame around the views: their tabs, the space, the theme and the keyboard.
import * as api from "./api.js";
import { askView } from "./ask.js";
import { button, card, fill, form, h } from "./dom.js";
import { exploreView } from "./explore.js";
import { changeKey, key } from "./key.js";
import { go, link, parameter, space, view } from "./place.js";
import { searchView } from "./search.js";
import { statusView } from "./status.js";
import { teachView } from "./teach.js";
import { isUploading, tray, upload } from "./uploads.js";

const VIEWS = [
  { name: "ask", title: "Ask", draw: askView },
  { name: "search", title: "Search", draw: searchView },
  { name: "explore", title: "Explore", draw: exploreView },
  { name: "teach", title: "Teach", draw: teachView },
  { name: "status", title: "Status", draw: statusView },
];

const SPACES_OFFERED = 20;

const nav = h("nav");
const main = h("main", { class: "stack" });
const spaces = h("datalist", { id: "spaces" });
const keyButton = button("Key", changeKey);
const picker = h("input", { list: "spaces", change: chooseSpace, focus: offerSpaces, blur: showSpace });

function chooseSpace() {
  if (!["", space()].includes(picker.value.trim())) {
    go(link(view(), { space: picker.value.trim() }));
  }
}
/** A browser offers only the names that fit what the field holds. */
async function offerSpaces() {
  [picker.placeholder, picker.value] = [space(), ""];
  const status = await api.status().catch(() => null);
  fill(
    spaces,
    status?.spaces.map(({ name }) => h("option", { value: name })),
  );
}

function showSpace() {
  picker.value = space();
}

function toggleTheme() {
  const now =
    document.documentElement.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  document.documentElement.dataset.theme = now === "dark" ? "light" : "dark";
  localStorage.setItem("theme", document.documentElement.dataset.theme);
}

/** @returns {HTMLInputElement | null} */
function field() {
  return main.querySelector("input[type=search]");
}

/** A key for some spaces leads to one of those, and not to errors in another. */
async function checkKey() {
  keyButton.hidden = key() === null;
  const address = location.hash;
  const status = key() === null || view() === "status" ? null : await api.status().catch(() => null);
  const covers = (/** @type {string} */ pattern) =>
    pattern.endsWith("*") ? space().startsWith(pattern.slice(0, -1)) : space() === pattern;
  if (!status || status.key_spaces.some(covers) || location.hash !== address) {
    return;
  }
  const own = [
    ...new Set([...status.spaces.map(({ name }) => name), ...status.key_spaces.filter((name) => !name.endsWith("*"))]),
  ];
  if (own[0] && !parameter("space")) {
    location.replace(link(view(), { space: own[0] }));
    return;
  }
  fill(
    main,
    card(
      "Another key's space",
      h("p", {}, `This key is for ${status.key_spaces.join(", ")}, and not for ${space()}.`),
      h(
        "div",
        { class: "row" },
        own.slice(0, SPACES_OFFERED).map((name) => h("a", { href: link(view(), { space: name }) }, name)),
        button("Change the key", changeKey),
      ),
    ),
  );
}

/**
 * A browser would leave the page for a file that is dropped on it.
 * @param {DragEvent} event
 */
function takeFiles(event) {
  if (event.dataTransfer?.types.includes("Files")) {
    event.preventDefault();
    upload(event.type === "drop" ? event.dataTransfer.files : null);
  }
  document.body.classList.toggle("dragging", event.type === "dragover");
}

function draw() {
  const present = VIEWS.find(({ name }) => name === view());
  if (!present) {
    location.replace(link("ask"));
    return;
  }
  document.title = `${present.title} · Engram`;
  fill(
    nav,
    VIEWS.map(({ name, title }) =>
      h("a", { href: link(name), "aria-current": name === present.name && "page" }, title),
    ),
  );
  fill(main, present.draw());
  checkKey();
  picker.blur();
  showSpace();
  scrollTo(0, 0);
  // On a phone, focus would cover the results with the keyboard.
  if (matchMedia("(hover: hover)").matches) {
    field()?.focus();
    field()?.select();
  }
}

const theme = localStorage.getItem("theme");
if (theme) {
  document.documentElement.dataset.theme = theme;
}
fill(
  document.body,
  h(
    "header",
    {},
    h("h1", {}, h("img", { src: "console/icon.svg", alt: "", width: 26, height: 26 }), "Engram"),
    nav,
    form("row", chooseSpace, h("label", {}, "Space", picker), spaces, keyButton, button("Theme", toggleTheme)),
  ),
  tray,
  main,
);
addEventListener("hashchange", draw);
addEventListener("key", checkKey);
addEventListener("dragover", takeFiles);
addEventListener("dragleave", takeFiles);
addEventListener("drop", takeFiles);
addEventListener("beforeunload", (event) => isUploading() && event.preventDefault());
addEventListener("keydown", (event) => {
  if (event.key === "/" && !(event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement)) {
    event.preventDefault();
    field()?.focus();
    field()?.select();
  }
});
draw();
