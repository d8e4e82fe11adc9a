// Asking sprague, which does all the mathematics.

/** @typedef {string | number | boolean | undefined | (string | number)[]} Value */
/** @typedef {Record<string, Value>} Arguments */
/** @typedef {{ command: string, arguments: Arguments }} Request */
/** @typedef {{ job: number, done: number, total: number | null, unit: string }} Progress */
/**
 * @typedef {object} Report
 * @property {boolean} is_undecided
 * @property {string} text what the command prints
 * @property {Record<string, unknown>} fields its JSON, in which large integers have lost digits
 * @property {string | null} latex
 * @property {string | null} certificate
 */

const JOBS = new URL("jobs", import.meta.url);
const WORKING = 202;
const BUSY = 503;
/** How long to wait, in milliseconds, before asking a busy server again. */
const PAUSE = 200;

/** sprague's reason for giving no answer. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string | null} argument the argument at fault, if that is known
   */
  constructor(message, argument) {
    super(message);
    this.argument = argument;
  }
}

/**
 * @param {URL | string} address
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
async function send(address, options) {
  try {
    return await fetch(address, options);
  } catch {
    throw new Refusal("sprague does not answer; is `sprague explore` still running?", null);
  }
}

/**
 * Runs a request to its end. When `signal` is aborted, the server stops the work too.
 * @param {Request} request
 * @param {string} form "report", "theorem", "svg", "pdf" or "png"
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} [show]
 * @returns {Promise<Response>}
 */
export async function ask(request, form, signal, show) {
  // An argument that is false was not given.
  const body = JSON.stringify({ ...request, form }, (_, value) =>
    value === false ? undefined : value,
  );
  signal.throwIfAborted();
  let response = await send(JOBS, { method: "POST", body });
  while (response.status === BUSY) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    signal.throwIfAborted();
    response = await send(JOBS, { method: "POST", body });
  }
  while (response.status === WORKING) {
    /** @type {Progress} */
    const progress = await response.json();
    const job = `${JOBS}/${progress.job}`;
    if (signal.aborted) await send(job, { method: "DELETE" });
    signal.throwIfAborted();
    show?.(progress);
    response = await send(job);
  }
  signal.throwIfAborted();
  if (response.ok) return response;
  if (response.headers.get("content-type") !== "application/json") {
    throw new Refusal(await response.text(), null);
  }
  const { error, argument } = await response.json();
  throw new Refusal(error, argument);
}
