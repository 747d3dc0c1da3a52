// What goes with the picture: sounds, haptics, and words for screen readers.

/** @import { ListedTable, TableEvent, View } from "./protocol.js" */
/** @import { Step } from "./steps.js" */
import { moveName } from "./bids.js";
import { revelation, voidDeal } from "./call.js";
import { cardName, isCard } from "./cards.js";
import { dealOutcome, hasWon, matchOutcome } from "./results.js";
import { isAway, seatName } from "./sides.js";
import { signal } from "./signals.js";
import { chime, rustle } from "./sounds.js";
import { trickTaken } from "./status.js";
import { haptic } from "./telegram.js";
import { announce, toast } from "./toast.js";
import { t } from "./words.js";

/** @type {(step: Step, before: View | null) => void} */
export function onStep({ view, event, drawer }, before) {
  const { table, deal, me } = view;
  if (event) onEvent(event, view);
  const drawn = me && drawer === me.seat && me.hand.find((card) => !before?.me?.hand.includes(card));
  if (drawn) announce(t("You drew {card}", { card: cardName(drawn) }));
  if (me?.on_turn && !before?.me?.on_turn) {
    chime("turn");
    haptic("medium");
    announce(t("Your turn"));
  }
  if (before?.table.id !== table.id) return;
  if (isAway(view) && !isAway(before)) {
    toast(t("The computer plays your cards until you are back."));
  } else if (me?.timed_out && !before.me?.timed_out) {
    toast(
      deal?.auction
        ? t("⏱ Time ran out, so the computer made your last move.")
        : t("⏱ Time ran out, so the computer played your last card."),
    );
  }
  const conceder = me?.conceding.find((seat) => !before.me?.conceding.includes(seat));
  if (conceder !== undefined) toast(concession(view, conceder));
  if (table.result && !before.table.result) {
    onResult(view, table.result.winners, matchOutcome(view));
  } else if (deal?.phase === "over" && before.deal?.phase !== "over") {
    onResult(view, voidDeal(view) ? [] : (table.last_deal?.winners ?? []), dealOutcome(view));
  }
}

/** @type {(view: View, seat: number) => string} */
const concession = (view, seat) =>
  seat === view.me?.seat
    ? t("I've asked your partner, who must agree too.")
    : t("{name} would concede the match. To agree, open the menu.", { name: seatName(view, seat) });

/** @type {(event: TableEvent, view: View) => void} */
function onEvent(event, view) {
  if (event.kind === "move") {
    rustle(isCard(event.move) ? "card" : "draw");
    announce(`${seatName(view, event.seat)}: ${moveName(event.move)}`);
  } else if (event.kind === "partner") {
    chime("partner");
    haptic("success");
    announce(revelation(view));
  } else if (event.kind === "trick") {
    announce(trickTaken(view, event));
  } else if (event.kind === "draw") {
    rustle("draw");
  } else if (event.kind === "deal") {
    rustle("shuffle");
    announce(t("Deal {number}", { number: view.deal?.ordinal ?? event.deal }));
    if (view.deal?.face_up) announce(t("Trump: {card}", { card: cardName(view.deal.face_up) }));
  } else if (event.kind === "signal" && event.seat !== view.me?.seat) {
    chime("signal");
    haptic("light");
    announce(`${seatName(view, event.seat)}: ${signal(event.signal).meaning}`);
  }
}

/** @type {(view: View, winners: number[], words: string) => void} */
function onResult(view, winners, words) {
  announce(words);
  if (!view.me || !winners.length) return;
  chime(hasWon(view, winners) ? "won" : "lost");
  if (hasWon(view, winners)) haptic("success");
}

/** @param {string} reason */
export function onRefusal(reason) {
  toast(reason);
  chime("refused");
  haptic("error");
}

/** @param {ListedTable} table */
export function onTurnElsewhere({ title }) {
  toast(t("Your turn at another table: {title}", { title }));
  haptic("warning");
}
