// Playing a sum of heaps against the computer. sprague lists the moves, and knows which of them win.

import { recall, remember } from "./address.js";
import { command } from "./command.js";
import { button, element, form, section, textField, tickBox } from "./dom.js";
import { Refusal } from "./server.js";
import { Work } from "./work.js";

/** @typedef {{ part: number, to: number[], after: string[], wins: boolean }} Move */
/** @typedef {{ heaps: number[], mover_wins: boolean, moves: Move[], choice: number | null }} Turn */

/** A larger heap is shown by its number alone. */
const MOST_COUNTERS = 60;
/** A heap with more moves gets a menu in place of buttons. */
const MOST_BUTTONS = 24;

/**
 * @param {Move} move
 * @returns {string}
 */
const resultOf = ({ to }) => (to.length > 0 ? to.join(" + ") : "0");

export class Table {
  /** @param {AbortSignal} left */
  constructor(left) {
    /** @type {import("./server.js").Arguments} */
    this.game = {};
    /** @type {string[][]} the positions in which you were to move, after the first */
    this.line = recall("line", "")
      .split(";")
      .filter(Boolean)
      .map((heaps) => heaps.split(","));
    /** @type {Turn | undefined} */
    this.turn = undefined;
    this.work = new Work(left);
    this.start = textField("heaps", "Heaps", "9, 12, 16");
    this.hints = tickBox("hints", "Show hints", () => this.draw());
    this.status = element("p", { className: "status", role: "status", tabIndex: -1 });
    this.hint = element("p", { className: "hint" });
    this.heaps = element("div", { className: "heaps" });
    this.command = element("div");
    this.undo = button("Undo", () => this.show(this.line.slice(0, -1)));
    this.pass = button("Let the computer start", () => this.answer(this.position, ""));
    const controls = element("div", { className: "row" }, this.undo, this.pass, this.hints.node);
    const setup = form([this.start], "New game", () => this.show([]));
    this.node = section(
      "Play",
      setup,
      this.status,
      this.heaps,
      this.hint,
      controls,
      this.work.node,
      this.command,
    );
  }

  /** @returns {string[]} */
  get position() {
    return this.line.at(-1) ?? this.start.value.split(/[\s,+]+/).filter(Boolean);
  }

  /**
   * @param {import("./server.js").Arguments} game
   * @param {boolean} isNew whether the game in progress is over
   */
  setRules(game, isNew) {
    this.game = { ...game, outcome: false };
    this.show(isNew ? [] : this.line);
  }

  /**
   * @param {(analyse: (position: string[]) => Promise<Turn>) => Promise<void>} steps
   * @returns {Promise<void>}
   */
  run(steps) {
    this.start.refuse("");
    this.heaps.inert = true;
    return this.work.run(
      async (asker) => {
        try {
          await steps((position) =>
            asker.json({ command: "turn", arguments: { ...this.game, position } }),
          );
        } catch (error) {
          // A fault in the rules is shown beside the rules.
          if (!(error instanceof Refusal && error.argument === "rules")) throw error;
        } finally {
          this.heaps.inert = false;
        }
      },
      () => this.start,
    );
  }

  /** @param {string[][]} line the game so far, in whose last position you are to move */
  show(line) {
    this.line = line;
    this.turn = undefined;
    this.status.textContent = "";
    this.draw();
    void this.run(async (analyse) => this.yourTurn(await analyse(this.position), ""));
  }

  /**
   * @param {Turn} turn
   * @param {string} story what has just happened
   */
  yourTurn(turn, story) {
    const end = turn.mover_wins
      ? "You have no move, so you win."
      : "You have no move, so the computer wins.";
    this.turn = turn;
    this.status.textContent = story + (turn.moves.length > 0 ? "Your move." : end);
    this.draw();
  }

  /**
   * Lets the computer move.
   * @param {string[]} position
   * @param {string} story
   */
  answer(position, story) {
    void this.run(async (analyse) => {
      const turn = await analyse(position);
      const move = turn.choice === null ? undefined : turn.moves[turn.choice];
      const next = move && (await analyse(move.after));
      this.line = [...this.line, move?.after ?? position];
      if (move && next) {
        this.yourTurn(
          next,
          `${story}The computer played ${turn.heaps[move.part]} → ${resultOf(move)}. `,
        );
      } else {
        this.turn = turn;
        this.status.textContent = `${story}The computer has no move, so ${turn.mover_wins ? "it wins" : "you win"}.`;
        this.draw(true);
      }
      this.status.focus({ preventScroll: true });
    });
  }

  /** @param {boolean} [isComputersTurn] whether the game ended with the computer to move */
  draw(isComputersTurn = false) {
    const { turn } = this;
    // The address holds only positions in which you are to move.
    const kept = isComputersTurn ? this.line.slice(0, -1) : this.line;
    if (turn) remember({ line: kept.map((heaps) => heaps.join(",")).join(";") || null });
    this.undo.disabled = this.line.length === 0;
    this.pass.hidden = this.line.length > 0 || !turn;
    this.heaps.replaceChildren(
      ...(turn?.heaps.map((size, part) =>
        this.heap(
          size,
          turn.moves.filter((move) => move.part === part),
        ),
      ) ?? []),
    );
    const hint = turn?.mover_wins
      ? "You can win: the winning moves are marked."
      : "Every move loses against best play.";
    this.hint.textContent = this.hints.input.checked && turn?.moves.length ? hint : "";
    // The command takes no last move, so it could not repeat such a position.
    const isPlain = turn && !this.position.some((heap) => heap.includes(":"));
    const request = {
      command: "play",
      arguments: { ...this.game, heaps: this.position.join(",") },
    };
    this.command.replaceChildren(...(isPlain ? [command(request)] : []));
  }

  /**
   * @param {number} size
   * @param {Move[]} moves
   * @returns {HTMLElement}
   */
  heap(size, moves) {
    /** @type {(move: Move) => void} */
    const play = (move) => this.answer(move.after, `You played ${size} → ${resultOf(move)}. `);
    /** @type {(move: Move) => boolean} */
    const isHinted = (move) => move.wins && this.hints.input.checked;
    /** @type {(move: Move) => string} */
    const label = (move) => `→ ${resultOf(move)}${isHinted(move) ? " ★" : ""}`;
    const choices = element("div", { className: "row" });
    if (moves.length <= MOST_BUTTONS) {
      for (const move of moves) {
        const choice = button(label(move), () => play(move));
        choice.ariaLabel = `${size} to ${resultOf(move)}${isHinted(move) ? ", which wins" : ""}`;
        choice.classList.toggle("wins", isHinted(move));
        choices.append(choice);
      }
    } else {
      const options = moves.map((move) =>
        element("option", { defaultSelected: isHinted(move) }, label(move)),
      );
      const menu = element("select", { ariaLabel: `Moves from ${size}` }, ...options);
      choices.append(
        menu,
        button("Move", () => play(moves[menu.selectedIndex])),
      );
    }
    const counters = Array.from({ length: size <= MOST_COUNTERS ? size : 0 }, () => element("i"));
    const pile = element("div", { className: "counters" }, ...counters);
    return element(
      "div",
      { className: "heap" },
      element("strong", {}, String(size)),
      element("div", {}, pile, choices),
    );
  }
}
