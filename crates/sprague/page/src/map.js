// The view of the map of periods: all sets {a, b, c} with one largest move.

import { recall, remember } from "./address.js";
import { command, FigureSaver } from "./command.js";
import { button, choiceField, conventionFields, element, form, section, textField } from "./dom.js";
import { sequenceOf } from "./game.js";
import { MapCanvas, WHOLE } from "./map-canvas.js";
import { Tiles } from "./map-tiles.js";
import { printed, Work } from "./work.js";

/** @typedef {import("./map-canvas.js").Point} Point */
/** @typedef {import("./server.js").Arguments} Arguments */

/** The cells along a side of a saved figure, if it cannot show every set. */
const RESOLUTION = 400;
/** How long the map must rest, in milliseconds, before its address and its command follow. */
const REST = 150;
const COLOURINGS = {
  sums: "sums that the period divides",
  period: "period",
  preperiod: "preperiod",
};

/**
 * The most work for each set of a map, since a few large sets would take seconds. Up to 2^20 it is
 * counted in heaps, and above that in steps.
 * @param {number} c the largest move
 * @returns {number | undefined}
 */
function limitFor(c) {
  if (c <= 8192) return undefined;
  return c <= 2 ** 20 ? 1000 * c : 20_000;
}

/**
 * @param {import("./map-tiles.js").Legend} legend
 * @returns {HTMLElement[]}
 */
function legendOf({ classes, bar }) {
  /** @type {(background: string, className: string) => HTMLElement} */
  const swatch = (background, className) => {
    const made = element("i", { className });
    made.style.background = background;
    return made;
  };
  const entries = classes.map(([name, rgb]) =>
    element("span", {}, swatch(`rgb(${rgb})`, "swatch"), name),
  );
  if (!bar) return entries;
  const shades = swatch(
    `linear-gradient(to right, ${bar.colours.map((rgb) => `rgb(${rgb})`)})`,
    "bar",
  );
  return [element("span", {}, `${bar.name} ${bar.ends[0]}`, shades, bar.ends[1]), ...entries];
}

/** @returns {import("./map-canvas.js").Frame} */
function recalledFrame() {
  const [x, y, width] = ["x", "y", "width"].map((name) => Number(recall(name, "none")));
  return [x, y, width].every(Number.isFinite) && width > 0 ? { x, y, width } : WHOLE;
}

/** @type {import("./app.js").View} */
export function showMap(main, left) {
  const largest = textField("c", "Largest move c", "1024");
  const colouring = choiceField("colours", "Colours", COLOURINGS, "sums");
  const convention = conventionFields(false);
  const pair = textField("set", "Smaller moves a, b", "");
  const legend = element("div", { className: "legend" });
  const readout = element("p", { className: "readout", ariaLive: "polite" });
  const details = element("div", { className: "details" });
  const [solving, inspecting] = [new Work(left), new Work(left)];
  const saver = new FigureSaver("map", left);
  const canvas = new MapCanvas(recalledFrame(), { move, hover, choose }, left);
  /** @type {Arguments} */
  let question = {};
  let resting = 0;
  /** Told of each tile, and of an error that ends them. @type {(error?: unknown) => void} */
  let report = () => {};

  /** Starts a new map, once sprague has read the largest move. */
  function start() {
    canvas.tiles?.want([]);
    canvas.tiles = undefined;
    canvas.redraw();
    const asked = { view: colouring.value, ...convention.asked() };
    const corner = {
      command: "tile",
      arguments: { ...asked, largest: largest.value, a: 1, b: 1, step: 10 ** 12 },
    };
    void solving.run(
      async (asker) => {
        /** @type {import("./map-tiles.js").Legend & { largest: number }} */
        const first = await asker.json(corner);
        question = { ...asked, limit: limitFor(first.largest) };
        legend.replaceChildren(...legendOf(first));
        canvas.tiles = new Tiles(
          first.largest,
          question,
          () => report(),
          (error) => report(error),
        );
        canvas.moveTo(canvas.frame);
        inspect();
      },
      () => largest,
    );
  }

  /** Asks for the squares in view, coarse ones first. */
  function move() {
    const { tiles, region, step } = canvas;
    if (!tiles || left.aborted) return;
    const steps = [16 * step, 4 * step, step].filter((one) => one === step || one < tiles.c);
    const squares = steps
      .flatMap((one) => tiles.squaresIn(region, one))
      .filter(({ a, b }) => a <= b);
    tiles.want(squares);
    void solving.run(
      (asker) =>
        new Promise((resolve, reject) => {
          // A later move takes over the squares, so only Stop and leaving cancel them here.
          const own = solving.current;
          asker.signal.onabort = () => {
            queueMicrotask(() => own === solving.current && tiles.want([]));
            resolve();
          };
          report = (error) => {
            canvas.redraw();
            if (error) reject(error);
            else if (tiles.missing === 0) resolve();
            else
              solving.show({
                done: squares.length - tiles.missing,
                total: squares.length,
                unit: "tiles",
              });
          };
          report();
        }),
    );
    clearTimeout(resting);
    resting = setTimeout(rest, REST);
  }

  /** Brings the address and the command up to date. */
  function rest() {
    if (!canvas.tiles || left.aborted) return;
    const { frame, region, c, chosen } = canvas;
    remember({ x: String(frame.x), y: String(frame.y), width: String(frame.width) });
    /** @type {(low: number, high: number) => Point} */
    const moves = (low, high) => [Math.max(1, Math.round(low)), Math.min(c - 1, Math.round(high))];
    const ranges = [moves(region.left, region.right), moves(region.bottom, region.top)];
    const [x_range, y_range] = ranges.map((ends) =>
      frame.width < 1 ? ends.join("..") : undefined,
    );
    const isInView = chosen?.every(
      (move, side) => ranges[side][0] <= move && move <= ranges[side][1],
    );
    const mark = chosen && isInView ? [...chosen, c].join(",") : undefined;
    const resolution = frame.width * c > 1024 || c > 8192 ? RESOLUTION : undefined;
    const figure = { largest: c, ...question, x_range, y_range, resolution, mark };
    saver.offer({ command: "plot period-map", arguments: figure });
  }

  /** @param {Point | undefined} point */
  function hover(point) {
    const sample = point && canvas.tiles?.sampleAt(...point, canvas.step);
    const name = question.view === "preperiod" ? "preperiod" : "period";
    const length = sample?.length ? `${name} ${sample.length}` : "undecided";
    readout.textContent = sample ? `{${sample.a}, ${sample.b}, ${canvas.c}}: ${length}` : "";
  }

  /** @param {Point} point */
  function choose(point) {
    const sample = canvas.tiles?.sampleAt(...point, canvas.step);
    if (!sample) return;
    pair.input.value = `${sample.a}, ${sample.b}`;
    remember({ set: pair.value });
    inspect();
  }

  /** Shows the period, the sequence and the cone of the chosen set. */
  function inspect() {
    const [a, b, ...more] = pair.value.split(/[\s,]+/).map(Number);
    const isSet =
      more.length === 0 && [a, b].every(Number.isInteger) && 0 < a && a < b && b < canvas.c;
    pair.refuse(isSet || !pair.value ? "" : `give two whole numbers with 0 < a < b < ${canvas.c}`);
    Object.assign(canvas, { chosen: isSet ? [a, b] : undefined, cone: [] });
    canvas.redraw();
    rest();
    details.replaceChildren();
    void inspecting.run(async (asker) => {
      if (!isSet) {
        return details.append(
          element(
            "p",
            { className: "hint" },
            "Click the map to see a set's period, its sequence, and the cone of sets that behave like it.",
          ),
        );
      }
      const rules = [a, b, canvas.c].join(",");
      const period = { command: "period", arguments: { rules, ...convention.asked() } };
      const found = await asker.json(period);
      details.append(printed(found), command(period));
      const figure = element("div");
      details.append(figure);
      figure.append(
        await asker.figure(sequenceOf(period.arguments, found), `The sequence of {${rules}}`),
      );
      const atlas = { command: "atlas", arguments: { at: rules, ...convention.asked() } };
      const cone = await asker.json(atlas);
      details.append(element("h2", {}, "Its cone"), printed(cone), command(atlas));
      const corners = /** @type {number[][] | undefined} */ (cone.fields.corners) ?? [];
      canvas.cone = corners.map(([x, y, z]) => [x / z, y / z]);
      canvas.redraw();
    });
  }

  const zooms = [
    button("Zoom in", () => canvas.zoom(2)),
    button("Zoom out", () => canvas.zoom(1 / 2)),
    button("Whole map", () => canvas.moveTo(WHOLE)),
  ];
  main.append(
    form([largest, colouring, ...convention.fields], "Draw", start),
    element(
      "div",
      { className: "columns" },
      element(
        "section",
        { ariaLabel: "The map" },
        legend,
        canvas.node,
        element("div", { className: "row" }, ...zooms, readout),
        solving.node,
        saver.node,
      ),
      section("One set", form([pair], "Show", inspect), inspecting.node, details),
    ),
  );
  start();
}
