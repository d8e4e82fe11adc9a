// The command that gives the same result as a view, and the files to take away from it.

import { button, element } from "./dom.js";
import { Work } from "./work.js";

/** @typedef {import("./server.js").Request} Request */

/** Arguments that the command takes without a flag. */
const POSITIONAL = new Set(["rules", "n"]);

/**
 * A word as a POSIX shell takes it.
 * @param {string} word
 * @returns {string}
 */
function quoted(word) {
  return /^[\w.,:=+/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * @param {Request} request
 * @returns {string}
 */
export function commandLine(request) {
  const words = Object.entries(request.arguments).flatMap(([name, value]) => {
    const flag = name === "parameters" ? "--for" : `--${name.replaceAll("_", "-")}`;
    if (value === undefined || value === false) return [];
    if (value === true) return [flag];
    const texts = [value].flat().map((item) => quoted(String(item)));
    return POSITIONAL.has(name) ? texts : texts.flatMap((text) => [flag, text]);
  });
  return ["sprague", request.command, ...words].join(" ");
}

/**
 * The command line, with a button that copies it.
 * @param {Request} request
 * @returns {HTMLElement}
 */
export function command(request) {
  const line = commandLine(request);
  const copy = button("Copy", async () => {
    await navigator.clipboard.writeText(line);
    copy.textContent = "Copied";
  });
  return element("div", { className: "command" }, element("code", {}, line), copy);
}

/**
 * Hands the browser a file to save.
 * @param {Blob} file
 * @param {string} name
 */
export function download(file, name) {
  const href = URL.createObjectURL(file);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The command of a figure, and buttons that save the figure for a paper. */
export class FigureSaver {
  /**
   * @param {string} name the files' name, without its ending
   * @param {AbortSignal} left
   */
  constructor(name, left) {
    this.name = name;
    /** @type {Request | undefined} */
    this.request = undefined;
    this.line = element("div");
    const work = new Work(left);
    const buttons = ["pdf", "svg", "png"].map((form) =>
      button(form.toUpperCase(), () =>
        work.run(async (asker) => {
          if (this.request) download(await asker.file(this.request, form), `${name}.${form}`);
        }),
      ),
    );
    const row = element("div", { className: "row" }, "Save the figure as", ...buttons);
    this.node = element("div", { className: "saver", hidden: true }, this.line, row, work.node);
  }

  /** @param {Request | undefined} request the figure, if there is one */
  offer(request) {
    this.request = request;
    this.node.hidden = !request;
    if (!request) return;
    const withFile = { ...request.arguments, out: `${this.name}.pdf` };
    this.line.replaceChildren(command({ ...request, arguments: withFile }));
  }
}
