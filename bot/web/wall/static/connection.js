// Follows the wall: the socket names the latest version, and this fetches it.

import { Socket } from "../table/socket.js";

/** @import { View } from "./protocol.js" */

const PING_MS = 5000;
const FETCH_MS = 12000;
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

/** @param {Listener} listener */
export function follow(listener) {
  /** @type {string | null} Null while there is no connection. */
  let latest = null;
  let [shown, isFetching] = ["", false];

  const socket = new Socket(`${address}/socket`, [NO_SUCH_WALL], {
    onOpen: () => socket.beat(PING_MS, () => "ping"),
    onFrame({ version, now }) {
      latest = version;
      serverAhead = now - Date.now() / 1000;
      if (isFetching) return;
      isFetching = true;
      catchUp()
        .catch(() => socket.drop())
        .finally(() => (isFetching = false));
    },
    onClose(code, isFinal) {
      latest = null;
      if (isFinal) listener.end();
      else listener.warn(code === TOO_MANY ? "crowded" : "lost");
    },
  });

  async function catchUp() {
    while (latest && shown !== latest) {
      const version = latest;
      await listener.show(await fetchView());
      shown = version;
    }
    if (latest) listener.warn(null);
  }

  socket.open();
}

/** @returns {Promise<View>} */
async function fetchView() {
  const fetching = new AbortController();
  setTimeout(() => fetching.abort(), FETCH_MS);
  const response = await fetch(`${address}/view.json`, { signal: fetching.signal });
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}
