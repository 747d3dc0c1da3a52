// The table's side of the socket: it says hello, and matches answers to requests.

/** @import { Done, Frame, Refused, Welcome } from "./protocol.js" */
import { Socket } from "./socket.js";
import { isVisible, onVisibilityChange } from "./telegram.js";
import { t } from "./words.js";

/** Close codes after which another try would end the same way. */
export const FINAL = { unknown: 4401, erased: 4403, replaced: 4409 };

/**
 * @typedef {{type: string} & Record<string, unknown>} Request
 * @typedef {object} Listener
 * @property {() => object} hello The fields of the first frame.
 * @property {(frame: Frame) => void} onFrame
 * @property {(finalCode: number | null) => void} onClose
 */

export class Connection {
  /** @type {Map<number, {request: Request, answer: (frame: Done | Refused) => void}>} */
  #waiting = new Map();
  #listener;
  /** @type {Welcome | null} */
  #welcome = null;
  #lastId = 0;
  #socket = new Socket("socket", Object.values(FINAL), {
    onOpen: () => this.#greet(),
    onFrame: (frame) => this.#receive(frame),
    onClose: (code, isFinal) => this.#closed(isFinal ? code : null),
  });

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    onVisibilityChange(() => this.#socket.wake());
  }

  open() {
    this.#socket.open();
  }

  /** @param {Request} frame Lost if the page is not connected. */
  send(frame) {
    if (this.#welcome) this.#socket.send(JSON.stringify(frame));
  }

  /**
   * A move outlasts a dropped connection and is sent again. Other requests are then refused.
   * @param {Request} request
   * @returns {Promise<Done | Refused>}
   */
  request(request) {
    if (!this.#welcome) return Promise.resolve(offline());
    const id = ++this.#lastId;
    // Only a move is sure to be answered at once.
    if (request.type === "move") this.#socket.ask(JSON.stringify({ ...request, id }));
    else this.send({ ...request, id });
    return new Promise((answer) => this.#waiting.set(id, { request, answer }));
  }

  #greet() {
    this.#socket.send(JSON.stringify({ type: "hello", visible: isVisible(), ...this.#listener.hello() }));
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.type === "welcome") {
      this.#welcome = frame;
      for (const [id, { request }] of this.#waiting) this.send({ ...request, id });
    }
    if (this.#welcome && (frame.type === "welcome" || frame.type === "view")) {
      const isAwaited = frame.type === "view" && frame.me?.on_turn;
      this.#socket.beat(1000 * (isAwaited ? this.#welcome.heartbeat : this.#welcome.slow_heartbeat), ping);
    }
    if ((frame.type === "done" || frame.type === "refused") && frame.id) {
      this.#waiting.get(frame.id)?.answer(frame);
      this.#waiting.delete(frame.id);
    }
    this.#listener.onFrame(frame);
  }

  /** @param {number | null} finalCode */
  #closed(finalCode) {
    this.#welcome = null;
    for (const [id, { request, answer }] of this.#waiting) {
      if (request.type === "move") continue;
      answer(offline());
      this.#waiting.delete(id);
    }
    this.#listener.onClose(finalCode);
  }
}

const ping = () => JSON.stringify({ type: "ping", visible: isVisible() });

/** @returns {Refused} */
const offline = () => ({ type: "refused", reason: t("No connection. Try again in a moment.") });
