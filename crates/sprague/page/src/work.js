// One line of work in a view, with its progress bar, its Stop button and its errors.

import { button, element } from "./dom.js";
import { ask, Refusal } from "./server.js";

/** @typedef {import("./server.js").Request} Request */
/** @typedef {import("./server.js").Report} Report */

/** The requests of one run of a `Work`. They all end when it is stopped. */
export class Asker {
  /**
   * @param {AbortSignal} signal
   * @param {(progress: import("./server.js").Progress) => void} show
   */
  constructor(signal, show) {
    this.signal = signal;
    this.show = show;
  }

  /**
   * @template [Answer=Report]
   * @param {Request} request
   * @param {string} [form]
   * @returns {Promise<Answer>}
   */
  async json(request, form = "report") {
    const answer = await (await ask(request, form, this.signal, this.show)).json();
    this.signal.throwIfAborted();
    return answer;
  }

  /**
   * @param {Request} request
   * @param {string} form
   * @returns {Promise<Blob>}
   */
  async file(request, form) {
    const file = await (await ask(request, form, this.signal, this.show)).blob();
    this.signal.throwIfAborted();
    return file;
  }

  /**
   * A figure. It is an image and not part of the page, so nothing in it can run.
   * @param {Request} request
   * @param {string} alt
   * @returns {Promise<HTMLImageElement>}
   */
  async figure(request, alt) {
    const src = URL.createObjectURL(await this.file(request, "svg"));
    return element("img", { src, alt, onload: () => URL.revokeObjectURL(src) });
  }
}

export class Work {
  /** @param {AbortSignal} left aborted when the view is left */
  constructor(left) {
    this.left = left;
    this.current = new AbortController();
    this.bar = element("progress", { ariaLabel: "Progress" });
    this.count = element("span");
    const stop = button("Stop", () => {
      this.current.abort();
      this.working.hidden = true;
      this.node.ariaBusy = "false";
      this.message.textContent = "Stopped.";
    });
    this.working = element(
      "div",
      { className: "working", hidden: true },
      this.bar,
      this.count,
      stop,
    );
    this.message = element("p", { className: "error", role: "alert" });
    this.node = element("div", { className: "work" }, this.working, this.message);
  }

  /**
   * Stops the earlier run, and starts a new one.
   * @param {(asker: Asker) => Promise<void>} steps
   * @param {(argument: string | null) => import("./dom.js").Field | undefined} [blame]
   *   the field beside which an error about this argument is shown
   * @returns {Promise<void>}
   */
  async run(steps, blame) {
    this.current.abort();
    const own = (this.current = new AbortController());
    const signal = AbortSignal.any([own.signal, this.left]);
    this.message.textContent = "";
    this.node.ariaBusy = "true";
    try {
      await steps(new Asker(signal, (progress) => this.show(progress)));
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      const field = blame?.(error.argument);
      if (field) field.refuse(error.message);
      else this.message.textContent = error.message;
    } finally {
      if (own === this.current) {
        this.working.hidden = true;
        this.node.ariaBusy = "false";
      }
    }
  }

  /** @param {{ done: number, total: number | null, unit: string }} progress */
  show({ done, total, unit }) {
    this.working.hidden = false;
    if (total) Object.assign(this.bar, { max: total, value: done });
    else this.bar.removeAttribute("value");
    const of = total ? ` of ${total.toLocaleString("en")}` : "";
    this.count.textContent = unit ? `${done.toLocaleString("en")}${of} ${unit}` : "working";
  }
}

/**
 * The text of a report, as the command prints it.
 * @param {Report} report
 * @returns {HTMLElement}
 */
export function printed(report) {
  const className = report.is_undecided ? "report undecided" : "report";
  return element("pre", { className }, report.text.trimEnd());
}
