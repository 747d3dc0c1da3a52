// The table's side of the socket: it says hello, and matches answers to requests.

/** @import { Done, Frame, Refused } from "./protocol.js" */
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
  #isWelcome = false;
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
    if (this.#isWelcome) this.#socket.send(JSON.stringify(frame));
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

  #greet() {
    this.#socket.send(JSON.stringify({ type: "hello", visible: isVisible(), ...this.#listener.hello() }));
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.type === "welcome") {
      this.#isWelcome = true;
      this.#socket.beat(1000 * frame.heartbeat, () => JSON.stringify({ type: "ping", visible: isVisible() }));
      for (const [id, { request }] of this.#waiting) this.send({ ...request, id });
    }
    if ((frame.type === "done" || frame.type === "refused") && frame.id) {
      this.#waiting.get(frame.id)?.answer(frame);
      this.#waiting.delete(frame.id);
    }
    this.#listener.onFrame(frame);
  }

  /** @param {number | null} finalCode */
  #closed(finalCode) {
    this.#isWelcome = false;
    for (const [id, { request, answer }] of this.#waiting) {
      if (request.type === "move") continue;
      answer(offline());
      this.#waiting.delete(id);
    }
    this.#listener.onClose(finalCode);
  }
}

/** @returns {Refused} */
const offline = () => ({ type: "refused", reason: t("No connection. Try again in a moment.") });
