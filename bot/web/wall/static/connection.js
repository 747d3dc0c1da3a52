// Follows the wall: the socket names the latest version, and this fetches it.

/** @import { View } from "./protocol.js" */

const PING_MS = 5000;
const SILENT_MS = 12000;
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 5000;
const NO_SUCH_WALL = 4404;
const TOO_MANY = 4409;

export const address = location.origin + location.pathname;
let serverAhead = 0;

/** The server's time in seconds, since a television's own clock may be anything. */
export const serverNow = () => Date.now() / 1000 + serverAhead;

/**
 * @typedef {object} Listener
 * @property {(view: View) => Promise<void>} show
 * @property {(trouble: "lost" | "crowded" | null) => void} warn
 * @property {() => void} end The link has been revoked, or has lapsed.
 */

/**
 * @param {Listener} listener
 * @param {number} [retryMs] How long to wait if this attempt fails.
 */
export function follow(listener, retryMs = FIRST_RETRY_MS) {
  const socket = new WebSocket(`${address.replace("http", "ws")}/socket`);
  const fetching = new AbortController();
  let [heardAt, latest, shown, isFetching] = [performance.now(), "", "", false];

  const heartbeat = setInterval(() => {
    if (performance.now() - heardAt > SILENT_MS && !document.hidden) giveUp(0);
    else if (socket.readyState === WebSocket.OPEN) socket.send("ping");
  }, PING_MS);

  /** @param {number} code */
  function giveUp(code) {
    if (fetching.signal.aborted) return;
    fetching.abort();
    clearInterval(heartbeat);
    socket.close();
    if (code === NO_SUCH_WALL) return listener.end();
    listener.warn(code === TOO_MANY ? "crowded" : "lost");
    const again = () => follow(listener, Math.min(2 * retryMs, LAST_RETRY_MS));
    setTimeout(again, retryMs * (0.5 + Math.random() / 2)); // A whole room comes back at once.
  }

  async function catchUp() {
    isFetching = true;
    while (shown !== latest) {
      const version = latest;
      const response = await fetch(`${address}/view.json`, { signal: fetching.signal });
      if (!response.ok) throw new Error(response.statusText);
      await listener.show(await response.json());
      shown = version;
    }
    isFetching = false;
    retryMs = FIRST_RETRY_MS;
    if (!fetching.signal.aborted) listener.warn(null);
  }

  socket.onclose = (event) => giveUp(event.code);
  socket.onmessage = (event) => {
    const { version, now } = JSON.parse(event.data);
    latest = version;
    serverAhead = now - Date.now() / 1000;
    if (isFetching) return; // So a fetch that hangs counts as silence.
    heardAt = performance.now();
    catchUp().catch(() => giveUp(0));
  };
}
