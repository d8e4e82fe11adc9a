// The view of one game: its period, its sequence, its losing heaps, and a board to play on.

import { command, FigureSaver } from "./command.js";
import { conventionFields, element, form, section, textField } from "./dom.js";
import { Table } from "./play.js";
import { printed, Work } from "./work.js";

/** @typedef {import("./server.js").Arguments} Arguments */

/** Of a sequence that is longer than this before it repeats, only the start is drawn. */
const LONGEST_DRAWN = 200_000;
const EXAMPLES = "For example 2,5,7 or kayles or 0.137 or squares or allbut:2,3 or take:2s <= n";

/**
 * The request that draws a game's sequence.
 * @param {Arguments} game its rules and its convention
 * @param {import("./server.js").Report} period its period
 * @returns {import("./server.js").Request}
 */
export function sequenceOf(game, { fields, is_undecided }) {
  const isLong = Number(fields.preperiod) + Number(fields.period) > LONGEST_DRAWN;
  // Without a range, the figure would repeat a search that has just failed.
  const heaps = isLong ? "0..9999" : is_undecided ? "0..399" : undefined;
  return { command: "plot sequence", arguments: { ...game, heaps } };
}

/** @type {import("./app.js").View} */
export function showGame(main, left) {
  const rules = textField("rules", "Rules", "2,5,7");
  const convention = conventionFields(true);
  const [period, picture, losing] = [element("div"), element("div"), element("div")];
  const [work, listing] = [new Work(left), new Work(left)];
  const saver = new FigureSaver("sequence", left);
  const table = new Table(left);

  /** @param {boolean} isNew whether the rules were just typed, and not recalled from the address */
  function solve(isNew) {
    const game = { rules: rules.value, ...convention.asked() };
    for (const part of [period, picture, losing]) part.replaceChildren();
    saver.offer(undefined);
    table.setRules(game, isNew);
    /** @type {(argument: string | null) => import("./dom.js").Field | undefined} */
    const blame = (argument) => (argument === "rules" ? rules : undefined);
    void work.run(async (asker) => {
      const request = { command: "period", arguments: game };
      const found = await asker.json(request);
      period.append(printed(found), command(request));
      const sequence = sequenceOf(game, found);
      picture.append(await asker.figure(sequence, "The values of the heaps, in rows"));
      saver.offer(sequence);
    }, blame);
    void listing.run(async (asker) => {
      const request = { command: "losing", arguments: { ...game, outcome: false, heaps: "0..99" } };
      losing.append(printed(await asker.json(request)), command(request));
    }, blame);
  }

  main.append(
    form([rules, ...convention.fields], "Solve", () => solve(true)),
    element("p", { className: "hint" }, EXAMPLES),
    element(
      "div",
      { className: "columns" },
      section("The sequence", work.node, period, picture, saver.node),
      element("div", {}, table.node, section("Losing heaps", listing.node, losing)),
    ),
  );
  solve(false);
}
