import { h } from "./dom.js";
import { errorText } from "./error-text.js";
import { exclusively } from "./widgets.js";

/** A form in which a failure stays beside the field, since a dialog would cover a notice. */
export class OneFieldForm {
  #problem = "";

  /** @param {Child} box @param {string} verb @param {() => Promise<unknown>} submit */
  draw(box, verb, submit) {
    const onsubmit = () => {
      this.#problem = "";
      return exclusively(submit).catch((error) => (this.#problem = errorText(error)));
    };
    const problem = this.#problem && h("p.problem", { role: "alert" }, this.#problem);
    return h("form.inline", { method: "post", onsubmit }, box, h("button.primary", {}, verb), problem);
  }
}
