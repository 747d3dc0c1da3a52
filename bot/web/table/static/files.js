import { sleep } from "./dom.js";

const RETRY_MS = 1000;

/**
 * A file of the page's own. It keeps asking, since the bot may be restarting.
 * @param {string} path
 */
export async function download(path) {
  for (;;) {
    const text = await fetch(path)
      .then((response) => (response.ok ? response.text() : null))
      .catch(() => null);
    if (text !== null) return text;
    await sleep(RETRY_MS);
  }
}
