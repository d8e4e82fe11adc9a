// Elements and form fields. All text enters the page as text nodes, and never as markup.

import { recall, remember } from "./address.js";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => void} press
 * @returns {HTMLButtonElement}
 */
export function button(label, press) {
  return element("button", { type: "button", onclick: press }, label);
}

/**
 * @param {string} heading
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
export function section(heading, ...children) {
  return element("section", { ariaLabel: heading }, element("h2", {}, heading), ...children);
}

/** An input with its label, and a place beside it for the message that refuses its value. */
export class Field {
  /**
   * @param {string} name its name in the address
   * @param {string} label
   * @param {HTMLInputElement | HTMLSelectElement} input
   */
  constructor(name, label, input) {
    this.name = name;
    this.input = Object.assign(input, { name, id: `field-${name}` });
    this.message = element("p", { className: "error", id: `error-${name}`, role: "alert" });
    input.setAttribute("aria-describedby", this.message.id);
    const caption = element("label", { htmlFor: input.id }, label);
    this.node = element("div", { className: `field ${name}` }, caption, input, this.message);
  }

  /** @returns {string} */
  get value() {
    return this.input.value.trim();
  }

  /** @param {string} message the reason why the value is refused, or nothing if it is not */
  refuse(message) {
    this.message.textContent = message;
    this.input.ariaInvalid = message ? "true" : null;
  }
}

/**
 * @param {string} name
 * @param {string} label
 * @param {string} usual
 * @returns {Field}
 */
export function textField(name, label, usual) {
  const input = element("input", { value: recall(name, usual), spellcheck: false });
  input.autocomplete = "off";
  return new Field(name, label, input);
}

/**
 * @param {string} name
 * @param {string} label
 * @param {Record<string, string>} choices the text of each value
 * @param {string} usual
 * @returns {Field}
 */
export function choiceField(name, label, choices, usual) {
  const options = Object.entries(choices).map(([value, text]) =>
    element("option", { value }, text),
  );
  const select = element("select", {}, ...options);
  const asked = recall(name, usual);
  select.value = Object.hasOwn(choices, asked) ? asked : usual;
  return new Field(name, label, select);
}

/**
 * A box to tick, whose state is kept in the address.
 * @param {string} name
 * @param {string} label
 * @param {() => void} change
 * @returns {{ node: HTMLElement, input: HTMLInputElement }}
 */
export function tickBox(name, label, change) {
  const input = element("input", { type: "checkbox", name, checked: recall(name, "") === "yes" });
  input.onchange = () => {
    remember({ [name]: input.checked ? "yes" : null });
    change();
  };
  return { node: element("label", { className: "tick" }, input, label), input };
}

/**
 * A row of fields. Enter, the button, or a new choice puts them into the address and calls `submit`.
 * @param {Field[]} fields
 * @param {string} action the text of the button
 * @param {() => void} submit
 * @returns {HTMLFormElement}
 */
export function form(fields, action, submit) {
  const go = element("button", { className: "primary" }, action);
  const made = element("form", {}, ...fields.map((field) => field.node), go);
  made.onsubmit = (event) => {
    event.preventDefault();
    for (const field of fields) field.refuse("");
    remember(Object.fromEntries(fields.map((field) => [field.name, field.value])));
    submit();
  };
  made.onchange = (event) => event.target instanceof HTMLSelectElement && made.requestSubmit();
  return made;
}

/**
 * The fields that say what is asked about a game.
 * @param {boolean} hasSink whether a move may pass below 0 in this view
 * @returns {{ fields: Field[], asked: () => import("./server.js").Arguments }}
 */
export function conventionFields(hasSink) {
  const kind = choiceField("kind", "Values", { nim: "nim-values", outcome: "outcomes" }, "nim");
  const conventions = {
    normal: "normal play",
    misere: "misère play",
    ...(hasSink && { sink: "with a sink" }),
  };
  const play = choiceField("play", "Convention", conventions, "normal");
  const asked = () => ({
    outcome: kind.value === "outcome",
    misere: play.value === "misere",
    sink: play.value === "sink",
  });
  return { fields: [kind, play], asked };
}
