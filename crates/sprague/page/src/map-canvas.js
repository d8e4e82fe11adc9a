// The picture of the map, which pans and zooms. It only draws what is solved, and so never waits.

import { element } from "./dom.js";
import { SIDE } from "./map-tiles.js";

/** @typedef {import("./map-tiles.js").Tiles} Tiles */
/** @typedef {[number, number]} Point */
/**
 * The middle of the picture and its width, all as shares of the largest move.
 * @typedef {{ x: number, y: number, width: number }} Frame
 */

/** @type {Frame} */
export const WHOLE = { x: 0.5, y: 0.5, width: 1 };

/** The room for the axes, in pixels. */
const MARGIN = { left: 62, bottom: 40, top: 8, right: 14 };
/** The fewest values of a move that the picture may be wide. */
const FEWEST_SHOWN = 8;
/** A pointer that moves fewer pixels than this clicks, and does not drag. */
const CLICK_SLACK = 4;
/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * Round numbers between `low` and `high`, each with its label.
 * @param {number} low
 * @param {number} high
 * @param {number} most
 * @returns {[number, string][]}
 */
function ticks(low, high, most) {
  const power = 10 ** Math.floor(Math.log10((high - low) / most));
  const step = power * ([1, 2, 5].find((digit) => (high - low) / (digit * power) <= most) ?? 10);
  const decimals = Math.max(0, -Math.floor(Math.log10(step) + 1e-9));
  const first = Math.ceil(Math.max(low, 0) / step - 1e-6);
  const length = Math.floor(Math.min(high, 1) / step + 1e-6) - first + 1;
  return Array.from({ length }, (_, at) => (first + at) * step).map((value) => [
    value,
    value.toFixed(decimals),
  ]);
}

export class MapCanvas {
  /**
   * @param {Frame} frame
   * @param {object} listeners
   * @param {() => void} listeners.move the frame or the size has changed
   * @param {(point: Point | undefined) => void} listeners.hover the moves (a, b) under the pointer
   * @param {(point: Point) => void} listeners.choose
   * @param {AbortSignal} left
   */
  constructor(frame, listeners, left) {
    this.frame = frame;
    this.listeners = listeners;
    /** @type {Tiles | undefined} */
    this.tiles = undefined;
    /** @type {Point | undefined} the chosen set, as (a, b) */
    this.chosen = undefined;
    /** @type {Point[]} the corners of its cone, as (a/c, b/c) */
    this.cone = [];
    this.isDue = false;
    this.node = element("canvas", { tabIndex: 0, role: "application" });
    this.node.ariaLabel =
      "The map. Arrow keys pan, plus and minus zoom, and Enter chooses the set in the middle.";
    this.listenToPointers();
    this.node.onkeydown = (event) => this.press(event);
    this.node.onfocus = this.node.onblur = () => this.redraw();
    const observer = new ResizeObserver(() => this.moveTo(this.frame));
    observer.observe(this.node);
    left.addEventListener("abort", () => observer.disconnect());
  }

  /** @returns {number} */
  get c() {
    return this.tiles?.c ?? 1;
  }

  /** @returns {number} the side of the square that shows the map, in pixels */
  get side() {
    return Math.max(50, this.node.clientWidth - MARGIN.left - MARGIN.right);
  }

  /** @returns {import("./map-tiles.js").Region} the moves that are in view */
  get region() {
    const [{ x, y, width }, c] = [this.frame, this.c];
    const half = width / 2;
    return {
      left: (x - half) * c,
      right: (x + half) * c,
      bottom: (y - half) * c,
      top: (y + half) * c,
    };
  }

  /** @returns {number} how many values of a move a cell covers: a power of two, for cells of 2 to 4 pixels */
  get step() {
    return 2 ** Math.max(0, Math.ceil(Math.log2((2 * this.frame.width * this.c) / this.side)));
  }

  /**
   * @param {Point} moves
   * @returns {Point}
   */
  pixelOf([a, b]) {
    const { left, right, top } = this.region;
    const scale = this.side / (right - left);
    return [MARGIN.left + (a - left) * scale, MARGIN.top + (top - b) * scale];
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point | undefined} the moves under the pointer, if it is inside the frame
   */
  movesAt({ offsetX, offsetY }) {
    const { left, right, top } = this.region;
    const [across, down] = [
      (offsetX - MARGIN.left) / this.side,
      (offsetY - MARGIN.top) / this.side,
    ];
    if (Math.min(across, down) < 0 || Math.max(across, down) > 1) return undefined;
    return [left + across * (right - left), top - down * (right - left)];
  }

  /** @param {Frame} frame */
  moveTo(frame) {
    const width = Math.min(1, Math.max(frame.width, this.tiles ? FEWEST_SHOWN / this.c : 0));
    const [x, y] = [frame.x, frame.y].map((middle) =>
      Math.min(Math.max(middle, width / 2), 1 - width / 2),
    );
    this.frame = { x, y, width };
    this.redraw();
    this.listeners.move();
  }

  /**
   * @param {number} factor how many times as large the picture becomes
   * @param {Point} [fixed] the moves that stay where they are, by default the middle
   */
  zoom(factor, fixed) {
    const { x, y, width } = this.frame;
    const [fixedX, fixedY] = fixed ? [fixed[0] / this.c, fixed[1] / this.c] : [x, y];
    const share = Math.max(1 / factor, Math.min(1, FEWEST_SHOWN / this.c / width));
    this.moveTo({
      x: fixedX + (x - fixedX) * share,
      y: fixedY + (y - fixedY) * share,
      width: width * share,
    });
  }

  /**
   * @param {number} right
   * @param {number} up both as shares of the picture
   */
  pan(right, up) {
    const { x, y, width } = this.frame;
    this.moveTo({ x: x + right * width, y: y + up * width, width });
  }

  listenToPointers() {
    const { node, listeners } = this;
    /** @type {{ at: Point, travelled: number } | undefined} */
    let drag;
    node.onpointerdown = (event) => {
      if (!event.isPrimary || event.button !== 0) return;
      node.setPointerCapture(event.pointerId);
      drag = { at: [event.clientX, event.clientY], travelled: 0 };
    };
    node.onpointermove = (event) => {
      if (!drag || !event.isPrimary) return listeners.hover(this.movesAt(event));
      const [right, down] = [event.clientX - drag.at[0], event.clientY - drag.at[1]];
      drag = {
        at: [event.clientX, event.clientY],
        travelled: drag.travelled + Math.hypot(right, down),
      };
      this.pan(-right / this.side, down / this.side);
    };
    node.onpointerup = (event) => {
      const moves = this.movesAt(event);
      if (drag && drag.travelled < CLICK_SLACK && moves) listeners.choose(moves);
      drag = undefined;
    };
    node.onpointercancel = () => (drag = undefined);
    node.onpointerleave = () => listeners.hover(undefined);
    node.onwheel = (event) => {
      event.preventDefault();
      const pixels =
        event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
      this.zoom(2 ** (-pixels / 240), this.movesAt(event));
    };
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    /** @type {() => Point} */
    const middle = () => [this.frame.x * this.c, this.frame.y * this.c];
    const arrow = ARROWS[event.key];
    if (arrow) this.pan(arrow[0] / 16, arrow[1] / 16);
    else if (event.key === "+" || event.key === "=") this.zoom(2);
    else if (event.key === "-") this.zoom(1 / 2);
    else if (event.key === "Enter") this.listeners.choose(middle());
    else return;
    event.preventDefault();
    this.listeners.hover(middle());
  }

  /** Draws the picture once before the next frame, however often it is asked to. */
  redraw() {
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => {
      this.isDue = false;
      this.draw();
    });
  }

  draw() {
    const { node, side } = this;
    const height = side + MARGIN.top + MARGIN.bottom;
    node.style.height = `${height}px`;
    [node.width, node.height] = [node.clientWidth, height].map((pixels) =>
      Math.round(pixels * devicePixelRatio),
    );
    const pen = node.getContext("2d");
    if (!pen || !this.tiles) return;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.save();
    pen.rect(MARGIN.left, MARGIN.top, side, side);
    pen.clip();
    this.drawTiles(pen, this.tiles);
    this.drawMarks(pen);
    pen.restore();
    this.drawAxes(pen);
  }

  /**
   * Coarse squares come first, and finer ones cover them as they are solved.
   * @param {CanvasRenderingContext2D} pen
   * @param {Tiles} tiles
   */
  drawTiles(pen, tiles) {
    pen.imageSmoothingEnabled = false;
    for (let step = 64 * this.step; step >= this.step; step /= 2) {
      for (const square of tiles.squaresIn(this.region, step)) {
        const image = tiles.get(square)?.image;
        if (!image && square.a <= square.b) continue;
        const [a, b, size] = [square.a - 0.5, square.b - 0.5, SIDE * step];
        const [left, top] = this.pixelOf([a, b + size]).map(Math.round);
        const [right, bottom] = this.pixelOf([a + size, b]).map(Math.round);
        pen.clearRect(left, top, right - left, bottom - top);
        if (image) pen.drawImage(image, left, top, right - left, bottom - top);
      }
    }
  }

  /**
   * The cone, a ring around the chosen set, and for the keyboard a cross in the middle.
   * @param {CanvasRenderingContext2D} pen
   */
  drawMarks(pen) {
    const marks = new Path2D();
    for (const [x, y] of this.cone) marks.lineTo(...this.pixelOf([x * this.c, y * this.c]));
    marks.closePath();
    if (this.chosen) {
      const [x, y] = this.pixelOf(this.chosen);
      marks.moveTo(x + 5, y);
      marks.arc(x, y, 5, 0, 2 * Math.PI);
    }
    if (this.node.matches(":focus-visible")) {
      const [x, y] = [MARGIN.left + this.side / 2, MARGIN.top + this.side / 2];
      marks.rect(x - 8, y, 16, 0);
      marks.rect(x, y - 8, 0, 16);
    }
    Object.assign(pen, { lineJoin: "round", lineWidth: 4, strokeStyle: "white" });
    pen.stroke(marks);
    Object.assign(pen, { lineWidth: 1.5, strokeStyle: "black" });
    pen.stroke(marks);
  }

  /** @param {CanvasRenderingContext2D} pen */
  drawAxes(pen) {
    const [{ x, y, width }, { side, c }] = [this.frame, this];
    const bottom = MARGIN.top + side;
    pen.strokeRect(MARGIN.left - 0.5, MARGIN.top - 0.5, side + 1, side + 1);
    Object.assign(pen, { font: "12px sans-serif", textAlign: "center", textBaseline: "middle" });
    const most = Math.max(2, side / (width < 1e-5 ? 130 : 80));
    for (const [value, label] of ticks(x - width / 2, x + width / 2, most)) {
      const [at] = this.pixelOf([value * c, 0]);
      pen.fillRect(Math.round(at) - 0.5, bottom, 1, 5);
      // A label that the edge would cut is left out.
      const fits = at + pen.measureText(label).width / 2 <= this.node.clientWidth;
      if (fits) pen.fillText(label, at, bottom + 15);
    }
    for (const [value, label] of ticks(y - width / 2, y + width / 2, most)) {
      const [, at] = this.pixelOf([0, value * c]);
      pen.fillRect(MARGIN.left - 5, Math.round(at) - 0.5, 5, 1);
      // A long label stands upright, since the margin has no room for it otherwise.
      const isLong = label.length > 4;
      pen.save();
      pen.translate(MARGIN.left - (isLong ? 15 : 8), at);
      pen.rotate(isLong ? -Math.PI / 2 : 0);
      pen.textAlign = isLong ? "center" : "right";
      if (!isLong || at >= pen.measureText(label).width / 2) pen.fillText(label, 0, 0);
      pen.restore();
    }
    pen.font = "italic 14px sans-serif";
    pen.fillText("a/c", MARGIN.left + side / 2, bottom + 32);
    pen.rotate(-Math.PI / 2);
    pen.fillText("b/c", -MARGIN.top - side / 2, 10);
  }
}
