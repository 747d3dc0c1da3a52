// The socket: it says hello, keeps a heartbeat, matches answers to requests and reconnects.

/** @import { Done, Frame, Refused } from "./protocol.js" */
import { isVisible, onVisibilityChange } from "./telegram.js";
import { t } from "./words.js";

/** Close codes after which another try would end the same way. */
export const FINAL = { unknown: 4401, erased: 4403, replaced: 4409 };
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3000;
const GREETING_MS = 8000;

/**
 * @typedef {{type: string} & Record<string, unknown>} Request
 * @typedef {object} Listener
 * @property {() => object} hello The fields of the first frame.
 * @property {(frame: Frame) => void} onFrame
 * @property {(finalCode: number | null) => void} onClose
 */

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, {request: Request, answer: (frame: Done | Refused) => void}>} */
  #waiting = new Map();
  #listener;
  #isWelcome = false;
  #lastId = 0;
  #failures = 0;
  #silenceMs = GREETING_MS;
  #timers = { ping: 0, silence: 0, retry: 0 };

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    onVisibilityChange(() => this.#wake());
    addEventListener("online", () => this.#wake());
  }

  open() {
    if (this.#socket) return;
    this.#stopTimers();
    const url = new URL("socket", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    socket.onopen = () => {
      socket.send(JSON.stringify({ type: "hello", visible: isVisible(), ...this.#listener.hello() }));
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => this.#drop(code);
    this.#silenceMs = GREETING_MS;
    this.#expectFrame();
  }

  /** @param {Request} frame Lost if the page is not connected. */
  send(frame) {
    if (this.#isWelcome) this.#socket?.send(JSON.stringify(frame));
  }

  /**
   * A move outlasts a dropped connection and is sent again. Other requests are then refused.
   * @param {Request} request
   * @returns {Promise<Done | Refused>}
   */
  request(request) {
    if (!this.#isWelcome) return Promise.resolve(offline());
    const id = ++this.#lastId;
    this.send({ ...request, id });
    return new Promise((answer) => this.#waiting.set(id, { request, answer }));
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.type === "welcome") {
      this.#isWelcome = true;
      this.#silenceMs = 2000 * frame.heartbeat;
      this.#timers.ping = setInterval(() => this.#ping(), 1000 * frame.heartbeat);
      for (const [id, { request }] of this.#waiting) this.send({ ...request, id });
    }
    if (frame.type === "pong") this.#failures = 0;
    if ((frame.type === "done" || frame.type === "refused") && frame.id) {
      this.#waiting.get(frame.id)?.answer(frame);
      this.#waiting.delete(frame.id);
    }
    this.#expectFrame();
    this.#listener.onFrame(frame);
  }

  #ping() {
    this.send({ type: "ping", visible: isVisible() });
  }

  #wake() {
    if (this.#timers.retry && isVisible()) this.open();
    else this.#ping();
  }

  #expectFrame() {
    clearTimeout(this.#timers.silence);
    this.#timers.silence = setTimeout(() => this.#drop(0), this.#silenceMs);
  }

  /** @param {number} code */
  #drop(code) {
    const socket = this.#socket;
    if (!socket) return;
    // A dead socket can take minutes to say that it has closed, so it is not waited for.
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.#socket = null;
    this.#isWelcome = false;
    this.#stopTimers();
    for (const [id, { request, answer }] of this.#waiting) {
      if (request.type === "move") continue;
      answer(offline());
      this.#waiting.delete(id);
    }
    const isFinal = Object.values(FINAL).includes(code);
    if (!isFinal) {
      const longest = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LAST_RETRY_MS);
      // At random, so that a restarted bot does not meet every page at once.
      this.#timers.retry = setTimeout(() => this.open(), longest * (0.5 + Math.random() / 2));
    }
    this.#listener.onClose(isFinal ? code : null);
  }

  #stopTimers() {
    clearInterval(this.#timers.ping);
    clearTimeout(this.#timers.silence);
    clearTimeout(this.#timers.retry);
    this.#timers = { ping: 0, silence: 0, retry: 0 };
  }
}

/** @returns {Refused} */
const offline = () => ({ type: "refused", reason: t("No connection. Try again in a moment.") });
