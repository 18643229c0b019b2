// Takes a wrong fact back, and offers to undo that.
/** @import { Space } from "./api.js" */
import { act, button, fill, h } from "./dom.js";
import { tray } from "./uploads.js";

/**
 * @param {Space} space
 * @param {string[]} fact
 */
export function retractButton(space, fact, label = "Retract") {
  const words = fact.join(" ");
  const retract = () => {
    const line = h("div", { class: "row" });
    const undo = async () => {
      await space.restore(fact);
      line.remove();
      return null;
    };
    const dismiss = button("Dismiss", () => line.remove());
    tray.append(fill(line, `Retracting "${words}"…`));
    act(line, async () => {
      const { retracted } = await space.retract(fact);
      return retracted > 0
        ? [h("p", { class: "grow" }, `Retracted "${words}".`), button("Undo", () => act(line, undo)), dismiss]
        : [
            h("p", { class: "grow" }, `"${words}" is of a table or a record. To correct it, write that again.`),
            dismiss,
          ];
    });
  };
  const element = button(label, retract, "small");
  element.setAttribute("aria-label", `${label}: ${words}`);
  return element;
}
