// A WebSocket that keeps a heartbeat and reconnects, for the live table and the wall.

import { download } from "./files.js";

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3000;
const GREETING_MS = 8000;
const ANSWER_MS = 3000;

// A page asks for this as it loads, and so a reloaded page never finds itself out of date again.
const ownVersion = download("../version");

async function reloadIfUpgraded() {
  if ((await ownVersion) !== (await download("../version"))) location.reload();
}

/**
 * @typedef {object} Listener
 * @property {() => void} onOpen
 * @property {(frame: any) => void} onFrame
 * @property {(code: number, isFinal: boolean) => void} onClose
 */

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  #url;
  #finalCodes;
  #listener;
  #failures = 0;
  #ping = () => "";
  #beatMs = 0;
  #sentAt = 0;
  #timers = { ping: 0, silence: 0, retry: 0 };

  /**
   * @param {string} path
   * @param {number[]} finalCodes The close codes after which another try would end the same way.
   * @param {Listener} listener
   */
  constructor(path, finalCodes, listener) {
    this.#url = new URL(path, location.href).href.replace("http", "ws");
    this.#finalCodes = finalCodes;
    this.#listener = listener;
    addEventListener("online", () => this.wake());
  }

  open() {
    if (this.#socket) return;
    this.#stopTimers();
    const socket = (this.#socket = new WebSocket(this.#url));
    socket.onopen = () => {
      this.#sentAt = performance.now();
      reloadIfUpgraded();
      this.#listener.onOpen();
    };
    socket.onmessage = ({ data }) => {
      clearTimeout(this.#timers.silence);
      this.#timers.silence = 0;
      this.#listener.onFrame(JSON.parse(data));
    };
    socket.onclose = ({ code }) => this.drop(code);
    this.#expectFrame(GREETING_MS);
  }

  /** @param {string} text Any frame counts as a heartbeat. */
  send(text) {
    this.#socket?.send(text);
    this.#sentAt = performance.now();
    if (this.#timers.ping) this.#planPing();
  }

  /** @param {string} text The socket is dropped if nothing comes back soon. */
  ask(text) {
    this.send(text);
    this.#expectFrame(ANSWER_MS);
  }

  /**
   * Pings whenever nothing has been sent for this long, until the socket drops.
   * @param {number} ms
   * @param {() => string} ping
   */
  beat(ms, ping) {
    [this.#beatMs, this.#ping] = [ms, ping];
    this.#planPing();
  }

  /** Pings or reconnects now, without waiting for the timer. */
  wake() {
    if (this.#timers.retry) this.open();
    else if (this.#timers.ping) this.ask(this.#ping());
  }

  /** Gives up on the present connection, and tries again unless the code is final. */
  drop(code = 0) {
    const socket = this.#socket;
    if (!socket) return;
    // A dead socket can take minutes to say that it has closed, so it is not waited for.
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.#socket = null;
    this.#stopTimers();
    const isFinal = this.#finalCodes.includes(code);
    if (!isFinal) {
      const longest = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LAST_RETRY_MS);
      // At random, so that a restarted bot does not meet every page at once.
      this.#timers.retry = setTimeout(() => this.open(), longest * (0.5 + Math.random() / 2));
    }
    this.#listener.onClose(code, isFinal);
  }

  #planPing() {
    clearTimeout(this.#timers.ping);
    const ping = () => {
      this.#failures = 0;
      this.ask(this.#ping());
    };
    this.#timers.ping = setTimeout(ping, this.#sentAt + this.#beatMs - performance.now());
  }

  /** @param {number} ms */
  #expectFrame(ms) {
    this.#timers.silence ||= setTimeout(() => this.drop(), ms);
  }

  #stopTimers() {
    clearTimeout(this.#timers.ping);
    clearTimeout(this.#timers.silence);
    clearTimeout(this.#timers.retry);
    this.#timers = { ping: 0, silence: 0, retry: 0 };
  }
}
