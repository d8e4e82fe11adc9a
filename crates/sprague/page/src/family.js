// The view of a family of sets: the periods of its first members, and its theorem.

import { command, download, FigureSaver } from "./command.js";
import { button, choiceField, conventionFields, element, form, section, textField } from "./dom.js";
import { printed, Work } from "./work.js";

/** How many values of the last parameter are plotted, and of one before it. */
const PLOTTED = { last: 60, other: 4 };
/** What each parameter looks like. If one does not, an error is surely about that field. */
const RANGE = /^\s*[^\s=]+\s*=.+\.\.\s*(step\s+\d+\s*)?$/;
const EXAMPLES =
  "For example 2,5,c for c=6.. or n,4n,12n+1,16n+1 for n=1.. or a,2a,c for a=1..; c=2a+1..";

/**
 * A parameter such as `n=2..` or `n=10.. step 5`, cut to its first `count` values if it has no end.
 * @param {string} parameter
 * @param {number} count
 * @returns {string}
 */
function firstValues(parameter, count) {
  const [, name, start, step] = /^(.+?)=(.+?)\.\.\s*(?:step\s+(\d+))?$/.exec(parameter) ?? [];
  if (!name) return parameter;
  const further = (count - 1) * Number(step ?? 1);
  const last = /^\s*\d+$/.test(start) ? BigInt(start) + BigInt(further) : `${start}+${further}`;
  return `${name}=${start}..${last}${step ? ` step ${step}` : ""}`;
}

/**
 * @param {string} label
 * @param {string} text
 * @param {string} name
 * @returns {HTMLButtonElement}
 */
function saveButton(label, text, name) {
  return button(label, () => download(new Blob([text]), name));
}

/** @type {import("./app.js").View} */
export function showFamily(main, left) {
  const moves = textField("family", "Moves", "1,4,5n");
  const ranges = textField("for", "For", "n=2..");
  const convention = conventionFields(false);
  const shown = choiceField(
    "plotted",
    "Plot",
    { period: "period", preperiod: "preperiod" },
    "period",
  );
  const [picture, theorem] = [element("div"), element("div")];
  const [plotting, proving] = [new Work(left), new Work(left)];
  const saver = new FigureSaver("family", left);

  /** @type {(argument: string | null) => import("./dom.js").Field} */
  const blame = (argument) =>
    argument === "parameters" || !ranges.value.split(";").every((one) => RANGE.test(one))
      ? ranges
      : moves;

  function solve() {
    const parameters = ranges.value
      .split(";")
      .map((one) => one.trim())
      .filter(Boolean);
    const family = { family: moves.value, parameters, ...convention.asked() };
    picture.replaceChildren();
    theorem.replaceChildren();
    saver.offer(undefined);
    void plotting.run(async (asker) => {
      const names = parameters.map((one) => one.split("=")[0].trim());
      const first = parameters.map((one, at) =>
        firstValues(one, at + 1 < names.length ? PLOTTED.other : PLOTTED.last),
      );
      const axes = { x: names.at(-1), y: shown.value, series: names.at(-2) };
      const request = {
        command: "plot scatter",
        arguments: { ...family, parameters: first, ...axes },
      };
      picture.append(await asker.figure(request, `The ${shown.value} of the first members`));
      saver.offer(request);
    }, blame);
    void proving.run(async (asker) => {
      const request = { command: "prove", arguments: family };
      const report = await asker.json(request, "theorem");
      theorem.append(printed(report), command(request));
      if (!report.latex || !report.certificate) return;
      const files = [
        saveButton("LaTeX", report.latex, "theorem.tex"),
        saveButton("Certificate", report.certificate, "certificate.json"),
      ];
      theorem.append(
        element("div", { className: "row" }, "Save", ...files),
        element(
          "p",
          { className: "hint" },
          "Anyone can check it with ",
          element("code", {}, "sprague verify certificate.json"),
        ),
        element(
          "details",
          {},
          element("summary", {}, "The LaTeX"),
          element("pre", {}, report.latex),
        ),
      );
    }, blame);
  }

  main.append(
    form([moves, ranges, ...convention.fields, shown], "Prove", solve),
    element("p", { className: "hint" }, EXAMPLES),
    element(
      "div",
      { className: "columns" },
      section("The first members", plotting.node, picture, saver.node),
      section("The theorem", proving.node, theorem),
    ),
  );
  solve();
}
