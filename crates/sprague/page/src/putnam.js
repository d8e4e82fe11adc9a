// The view of Putnam 2025 A3: you play Alice on the graph of all strings, and sprague plays Bob.

import { recall, remember } from "./address.js";
import { command, FigureSaver } from "./command.js";
import { button, choiceField, element, form, section, tickBox } from "./dom.js";
import { printed, Work } from "./work.js";

/**
 * Strings are given by their places in `strings`.
 * @typedef {object} Board
 * @property {[string, number, number][]} strings each string, with its place in the drawing
 * @property {[number, number, boolean][]} edges the ends, and whether they are a pair of Bob's
 * @property {number} edges_without_start
 * @property {number[]} walk the strings so far
 * @property {number[]} open the strings to which Alice can move
 */

const RULES =
  "The game starts at the string of zeros. A move adds 1 to a digit or takes 1 from it, and must " +
  "reach a new string of the digits 0, 1 and 2. Alice moves first, and whoever cannot move loses.";
const PROOF =
  "Bob swaps 1 and 2 in the first digit that is not 0. That pairs off all strings but the start. " +
  "Alice always enters a new pair, so its other string is still free, and Bob always has a move.";
/** The width of the drawing, in its own units. */
const WIDTH = 600;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 * @returns {SVGElement}
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @param {Board} board
 * @param {boolean} showsPairs
 * @param {(string: string) => void} move
 * @returns {SVGElement}
 */
function drawing({ strings, edges, walk, open }, showsPairs, move) {
  const distances = strings.flatMap(([, x, y], at) =>
    strings.slice(0, at).map(([, u, v]) => Math.hypot(x - u, y - v)),
  );
  const gap = distances.reduce((least, one) => Math.min(least, one));
  const [xs, ys] = [strings.map(([, x]) => x), strings.map(([, , y]) => y)];
  const [left, top] = [Math.min(...xs) - gap / 2, Math.max(...ys) + gap / 2];
  const [wide, high] = [Math.max(...xs) + gap / 2 - left, top - Math.min(...ys) + gap / 2];
  const scale = Math.min(WIDTH / wide, 110 / gap);
  // A flat drawing is stretched, so that its slanting edges show between the vertices.
  const rise = wide > 2 * high ? 1.6 * scale : scale;
  const places = strings.map(([, x, y]) => [
    (x - left - wide / 2) * scale + WIDTH / 2,
    (top - y) * rise,
  ]);
  const radius = Math.min(24, 0.4 * gap * scale);
  /** @type {(from: number, to: number, className: string) => SVGElement} */
  const line = (from, to, className) =>
    shape("line", {
      x1: places[from][0],
      y1: places[from][1],
      x2: places[to][0],
      y2: places[to][1],
      class: className,
    });
  const vertices = strings.map(([label], at) => {
    const turn = walk.indexOf(at);
    const owner = turn < 0 ? "" : turn === 0 ? "start" : turn % 2 === 1 ? "alice" : "bob";
    const text = shape("text", { "font-size": Math.min(16, (2.7 * radius) / label.length) }, label);
    const classes = [
      "vertex",
      owner,
      open.includes(at) ? "open" : "",
      at === walk.at(-1) ? "current" : "",
    ];
    const vertex = shape(
      "g",
      { class: classes.join(" "), transform: `translate(${places[at]})` },
      shape("circle", { r: radius }),
      text,
    );
    if (open.includes(at)) {
      Object.assign(vertex, {
        role: "button",
        tabIndex: 0,
        ariaLabel: `Move to ${label}`,
        onclick: () => move(label),
      });
      vertex.onkeydown = (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        move(label);
      };
    }
    return vertex;
  });
  return shape(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${high * rise}`,
      role: "group",
      "aria-label": "The graph of all strings",
    },
    ...edges.map(([from, to]) => line(from, to, "edge")),
    ...edges
      .filter(([, , isPair]) => isPair && showsPairs)
      .map(([from, to]) => line(from, to, "pair")),
    ...walk.slice(1).map((to, before) => line(walk[before], to, "walked")),
    ...vertices,
  );
}

/**
 * @param {Board} board
 * @returns {string}
 */
function story({ strings, walk, open }) {
  const [alice, bob] = walk.slice(-2).map((at) => strings[at][0]);
  const last = bob ? `You moved to ${alice}, and Bob answered ${bob}. ` : "";
  return (
    last +
    (open.length > 0
      ? "Your move: choose a string with a blue ring."
      : "You have no move, so Bob wins.")
  );
}

/** @type {import("./app.js").View} */
export function showPutnam(main, left) {
  const digits = choiceField("n", "Digits", { 1: "1", 2: "2", 3: "3", 4: "4", 5: "5" }, "3");
  const pairs = tickBox("pairs", "Show Bob's pairs", () => play(moves));
  const status = element("p", { className: "status", role: "status", tabIndex: -1 });
  const [picture, count, facts] = [
    element("div", { className: "board" }),
    element("p"),
    element("div"),
  ];
  const proof = element("p", {}, PROOF);
  const undo = button("Undo", () => play(moves.slice(0, -1)));
  const [playing, counting] = [new Work(left), new Work(left)];
  const saver = new FigureSaver("putnam", left);
  let moves = recall("moves", "").split(",").filter(Boolean);

  /** @param {string[]} line Alice's moves */
  function play(line) {
    const n = Number(digits.value);
    void playing.run(async (asker) => {
      /** @type {Board} */
      const board = await asker.json({ command: "board", arguments: { n, moves: line } });
      const terms = await asker.json({
        command: "oeis",
        arguments: { entry: "A224327", count: n },
      });
      const hadFocus = picture.contains(document.activeElement);
      moves = line;
      remember({ moves: moves.join(",") || null });
      undo.disabled = moves.length === 0;
      proof.hidden = !pairs.input.checked;
      status.textContent = story(board);
      const term = /** @type {number[]} */ (terms.fields.values).at(-1);
      count.textContent = `Without the start, this graph has ${board.edges_without_start} edges. Term ${n} of OEIS A224327 is ${term}.`;
      picture.replaceChildren(
        drawing(board, pairs.input.checked, (string) => play([...moves, string])),
      );
      if (hadFocus) status.focus({ preventScroll: true });
      saver.offer({
        command: "plot putnam",
        arguments: { n, view: pairs.input.checked ? "strategy" : "graph" },
      });
    });
  }

  /** @param {string[]} line */
  function start(line) {
    play(line);
    void counting.run(async (asker) => {
      const request = { command: "putnam", arguments: { n: Number(digits.value) } };
      facts.replaceChildren(printed(await asker.json(request)), command(request));
    });
  }

  main.append(
    form([digits], "New game", () => start([])),
    element("p", { className: "hint" }, RULES),
    element(
      "div",
      { className: "columns" },
      element(
        "section",
        { ariaLabel: "The board" },
        status,
        picture,
        element("div", { className: "row" }, undo, pairs.node),
        playing.node,
        proof,
        saver.node,
      ),
      section("The graph", count, counting.node, facts),
    ),
  );
  start(moves);
}
