// What this browser keeps between visits. It may refuse storage to a framed page, which then forgets.

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}

/** @type {(name: string, value: string) => void} */
export function remember(name, value) {
  try {
    localStorage.setItem(name, value);
  } catch {
    // Nothing that is kept here matters enough to say so.
  }
}
