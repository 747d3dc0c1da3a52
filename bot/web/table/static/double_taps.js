// Drops the second half of a double tap, whatever the first has brought under the finger.

const GUARD_MS = 700; // As in the chat.
const FINGER_PX = 30;

/** A button with `data-repeats`, such as a digit, may be tapped twice on purpose. */
export function dropDoubleTaps() {
  /** @type {MouseEvent | null} The last tap that acted. */
  let first = null;

  /** @param {MouseEvent} tap */
  function judge(tap) {
    if (!tap.detail) return; // It came from the keyboard.
    if (first && isSecondHalf(tap, first)) {
      tap.preventDefault();
      tap.stopImmediatePropagation();
    } else {
      first = isOn(tap, "button, dialog") ? tap : null;
    }
  }

  addEventListener("click", judge, { capture: true });
}

/** @type {(tap: MouseEvent, first: MouseEvent) => boolean} */
function isSecondHalf(tap, first) {
  const isSoon = tap.timeStamp - first.timeStamp < GUARD_MS;
  const isNear = Math.hypot(tap.clientX - first.clientX, tap.clientY - first.clientY) < FINGER_PX;
  return isSoon && isNear && ![first, tap].every((each) => isOn(each, "[data-repeats]"));
}

/** @type {(tap: MouseEvent, selector: string) => boolean} */
const isOn = ({ target }, selector) => target instanceof Element && target.closest(selector) !== null;
