// The server never waits for an animation, so views queue here, and hurry when others wait.

/** @import { View } from "./protocol.js" */
/** @import { Step } from "./steps.js" */
import { sleep } from "./dom.js";
import { stepsBetween } from "./steps.js";
import { isVisible } from "./telegram.js";

// The server hands a turn to the chat if the page has not shown it in 5 s. An ended match has none.
const MOST_BEHIND_MS = 2800;
const LOOK_AGAIN_MS = 40;

export class Timeline {
  /** @type {{step: Step, due: number}[]} */
  #queue = [];
  /** @type {View | null} */
  #latest = null;
  #isPlaying = false;
  #show;

  /** @param {(step: Step) => void} show */
  constructor(show) {
    this.#show = show;
  }

  /** @param {View} view */
  add(view) {
    if (view.table.id !== this.#latest?.table.id) this.clear();
    const due = view.table.result ? Infinity : performance.now() + MOST_BEHIND_MS;
    this.#queue.push(...stepsBetween(this.#latest, view).map((step) => ({ step, due })));
    this.#latest = view;
    if (!this.#isPlaying) this.#play();
  }

  clear() {
    this.#queue = [];
    this.#latest = null;
  }

  async #play() {
    this.#isPlaying = true;
    try {
      for (let next; (next = this.#queue.shift()); ) {
        const { step, due } = next;
        const [start, queue] = [performance.now(), this.#queue];
        const end = () => Math.min(start + step.ms * this.#pace(), due);
        this.#show(step);
        while (isVisible() && queue === this.#queue && performance.now() < end()) await sleep(LOOK_AGAIN_MS);
      }
    } finally {
      this.#isPlaying = false;
    }
  }

  /** The share of its time that a step gets: less for each card that is waiting to be shown. */
  #pace() {
    if (!this.#queue.length) return 0;
    const cards = this.#queue.filter(({ step }) => step.event?.kind === "move").length;
    return 1 / (1 + 0.35 * cards);
  }
}
