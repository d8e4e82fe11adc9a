// The squares of the map that have been solved, and those that are being solved.

import { element } from "./dom.js";
import { ask } from "./server.js";

/** @typedef {[number, number, number]} Rgb */
/** @typedef {{ a: number, b: number, length: string | null }} Sample the set that a cell shows */
/**
 * @typedef {object} Legend
 * @property {[string, Rgb][]} classes
 * @property {{ name: string, ends: [string, string], colours: Rgb[] } | null} bar
 */
/** @typedef {Legend & { cells: [number, number, number, number, string | null, Rgb][] }} Solved */
/**
 * A square of the map. Its first cell starts at (a, b), and each covers `step` values of both.
 * @typedef {{ a: number, b: number, step: number }} Square
 */
/** @typedef {{ image: HTMLCanvasElement, samples: Map<number, Sample> }} Tile */
/** @typedef {{ left: number, right: number, bottom: number, top: number }} Region */

/** The cells along a side of a square, as the server cuts them. */
export const SIDE = 32;
/** A browser opens six connections, and the rest of the view needs some. */
const MOST_AT_ONCE = 4;
const MOST_KEPT = 1500;

/**
 * @param {Square} square
 * @returns {string}
 */
const keyOf = ({ a, b, step }) => `${step} ${a} ${b}`;

/**
 * @param {Solved} solved
 * @returns {Tile}
 */
function tileOf({ cells }) {
  const pixels = new ImageData(SIDE, SIDE);
  /** @type {Map<number, Sample>} */
  const samples = new Map();
  for (const [column, row, a, b, length, colour] of cells) {
    pixels.data.set([...colour, 255], 4 * ((SIDE - 1 - row) * SIDE + column));
    samples.set(row * SIDE + column, { a, b, length });
  }
  const image = element("canvas", { width: SIDE, height: SIDE });
  image.getContext("2d")?.putImageData(pixels, 0, 0);
  return { image, samples };
}

export class Tiles {
  /**
   * @param {number} c the largest move
   * @param {import("./server.js").Arguments} question the other arguments of every square
   * @param {(legend: Legend) => void} onTile
   * @param {(error: unknown) => void} onError
   */
  constructor(c, question, onTile, onError) {
    this.c = c;
    this.question = question;
    this.onTile = onTile;
    this.onError = onError;
    /** @type {Map<string, Tile>} the most recently used comes last */
    this.solved = new Map();
    /** @type {Map<string, AbortController>} */
    this.solving = new Map();
    /** @type {Square[]} */
    this.waiting = [];
  }

  /** @returns {number} how many of the wanted squares are still missing */
  get missing() {
    return this.waiting.length + this.solving.size;
  }

  /**
   * The squares with this `step` that meet the `region`, middle first. Only those with a <= b hold sets.
   * @param {Region} region
   * @param {number} step
   * @returns {Square[]}
   */
  squaresIn({ left, right, bottom, top }, step) {
    const size = SIDE * step;
    /** @type {(low: number, high: number) => number[]} */
    const starts = (low, high) => {
      const first = Math.floor((Math.max(low, 0.5) - 0.5) / size);
      const last = Math.floor((Math.min(high, this.c - 1) - 0.5) / size);
      return Array.from({ length: last - first + 1 }, (_, at) => 1 + (first + at) * size);
    };
    const squares = starts(bottom, top).flatMap((b) =>
      starts(left, right).map((a) => ({ a, b, step })),
    );
    /** @type {(square: Square) => number} */
    const distance = ({ a, b }) =>
      Math.hypot(2 * a + size - left - right, 2 * b + size - bottom - top);
    return squares.sort((one, other) => distance(one) - distance(other));
  }

  /**
   * @param {Square} square
   * @returns {Tile | undefined}
   */
  get(square) {
    const key = keyOf(square);
    const tile = this.solved.get(key);
    if (tile && this.solved.delete(key)) this.solved.set(key, tile);
    return tile;
  }

  /**
   * The set that the map shows at a point, from the finest square of at least this `step`.
   * @param {number} a
   * @param {number} b
   * @param {number} step
   * @returns {Sample | undefined}
   */
  sampleAt(a, b, step) {
    for (; step <= this.c; step *= 2) {
      const [column, row] = [a, b].map((move) => Math.floor((move - 0.5) / step));
      const [left, bottom] = [column, row].map((cell) => Math.floor(cell / SIDE) * SIDE);
      const tile = this.get({ a: 1 + left * step, b: 1 + bottom * step, step });
      if (tile) return tile.samples.get((row - bottom) * SIDE + column - left);
    }
    return undefined;
  }

  /**
   * Solves these squares in this order, and cancels the work on all others.
   * @param {Square[]} squares
   */
  want(squares) {
    const wanted = new Set(squares.map(keyOf));
    for (const [key, work] of this.solving) {
      if (!wanted.has(key) && this.solving.delete(key)) work.abort();
    }
    this.waiting = squares.filter(
      (square) => !this.get(square) && !this.solving.has(keyOf(square)),
    );
    this.startNext();
  }

  startNext() {
    for (const square of this.waiting.splice(0, MOST_AT_ONCE - this.solving.size)) {
      void this.solve(square);
    }
  }

  /**
   * @param {Square} square
   * @returns {Promise<void>}
   */
  async solve(square) {
    const [key, work] = [keyOf(square), new AbortController()];
    this.solving.set(key, work);
    try {
      const request = {
        command: "tile",
        arguments: { ...this.question, ...square, largest: this.c },
      };
      /** @type {Solved} */
      const solved = await (await ask(request, "report", work.signal)).json();
      work.signal.throwIfAborted();
      this.solving.delete(key);
      this.solved.set(key, tileOf(solved));
      if (this.solved.size > MOST_KEPT) this.solved.delete(this.solved.keys().next().value ?? "");
      this.startNext();
      this.onTile(solved);
    } catch (error) {
      if (work.signal.aborted) return;
      this.want([]);
      this.onError(error);
    }
  }
}
