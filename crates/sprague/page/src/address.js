// The state of a view, kept after the `#` of the address so that the address brings it back.

/**
 * @param {string} name
 * @param {string} usual the value if the address has none
 * @returns {string}
 */
export function recall(name, usual) {
  return new URLSearchParams(location.hash.slice(1)).get(name) ?? usual;
}

/**
 * Changes the address, without a new entry in the browser's history. `null` removes a value.
 * @param {Record<string, string | null>} values
 */
export function remember(values) {
  const state = new URLSearchParams(location.hash.slice(1));
  for (const [name, value] of Object.entries(values)) {
    if (value === null) state.delete(name);
    else state.set(name, value);
  }
  history.replaceState(null, "", `#${state.toString().replaceAll("%2C", ",")}`);
}
