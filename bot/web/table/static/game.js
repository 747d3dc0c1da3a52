// All that the page knows, and what a person can do. It draws nothing: it says when it changed.

/** @import { Clock, Frame, Home, Line, ListedTable, Mistake, Prospects, Scores, Turn, View, Welcome } from "./protocol.js" */
/** @import { Step } from "./steps.js" */
import { loadDeck } from "./cards.js";
import { Connection } from "./connection.js";
import { withMove } from "./steps.js";
import { initData, isVisible, onVisibilityChange } from "./telegram.js";
import { Timeline } from "./timeline.js";
import { loadWords } from "./words.js";

/**
 * @typedef {object} Listener
 * @property {() => void} onChange
 * @property {(step: Step, before: View | null) => void} onStep Something has just been shown.
 * @property {(reason: string) => void} onRefusal
 * @property {(line: Line, view: View) => void} onTalk Someone has just said this.
 * @property {(table: ListedTable) => void} onTurnElsewhere
 */

/** @type {(view: View | null | undefined) => Turn | null} */
const turnOf = (view) =>
  view?.deal ? { table: view.table.id, deal: view.deal.deal, number: view.deal.number } : null;

/** @type {(a: Turn | null, b: Turn | null) => boolean} */
const isSame = (a, b) =>
  Boolean(a && b && a.table === b.table && a.deal === b.deal && a.number === b.number);

export class Game {
  /** @type {Step | null} The moment being shown, which may be behind the server's latest view. */
  step = null;
  /** @type {ListedTable[]} */
  tables = [];
  /** @type {string | null} Why there is no table to show. */
  noTable = null;
  /** @type {number | null} The close code after which the page does not reconnect. */
  closed = null;
  /** @type {{table: number, deal: number, mistakes: Mistake[] | null} | null} */
  review = null;
  /** @type {Line[]} What has been said at this table. It never waits for the timeline. */
  talk = [];
  isMuted = false;
  /** @type {Scores | null} It may be ahead of the view, or left from another table. */
  scores = null;
  /** @type {Welcome | null} */
  welcome = null;
  /** @type {Map<number, Prospects>} By id. They are kept up to date only between matches. */
  tournaments = new Map();
  /** The deck in use: the person's own or, if they chose none, that of the table's group. */
  deck = "";
  isConnected = false;
  /** Whether the person's words and deck have arrived. */
  isReady = false;

  /** @type {View | null} */
  #latest = null;
  /** @type {Turn & {move: string} | null} A move that is shown before the server has taken it. */
  #pending = null;
  /** @type {Turn & {move: string} | null} */
  #hint = null;
  /** @type {Turn & Clock & {ends: number} | null} */
  #clock = null;
  /** @type {Turn | null} */
  #acknowledged = null;
  #heardAt = 0;
  #isStarting = false;
  #looks = "";
  #followed = 0;
  /** @type {Home | null} */
  #home = null;
  #address = new URLSearchParams(location.search);
  #listener;
  #timeline = new Timeline((step) => this.#show(step));
  #connection = new Connection({
    hello: () => ({
      init_data: initData,
      table: Number(/^\d{1,15}$/.exec(this.#address.get("table") ?? "")?.[0]) || undefined,
      watch: this.#address.get("watch") ?? undefined,
    }),
    onFrame: (frame) => this.#receive(frame),
    onClose: (code) => {
      [this.isConnected, this.closed, this.#acknowledged] = [false, code, null];
      this.#changed();
    },
  });

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    onVisibilityChange(() => {
      this.#acknowledged = null;
      this.#changed();
    });
  }

  /** What to draw. */
  get view() {
    const view = this.isReady && !this.closed ? (this.step?.view ?? null) : null;
    if (!view?.me || !this.#pending || !isSame(this.#pending, turnOf(view))) return view;
    return withMove(view, view.me.seat, this.#pending.move);
  }

  /** The home screen, while that is what to draw. */
  get home() {
    return this.isReady && !this.closed ? this.#home : null;
  }

  /** The moves that a tap would make now. */
  get moves() {
    const isCurrent = this.isConnected && isSame(turnOf(this.view), turnOf(this.#latest));
    return isCurrent && this.view?.me?.on_turn ? (this.#latest?.me?.moves ?? []) : [];
  }

  /** The deep link's value that would seat a friend now. */
  get invitation() {
    return this.#latest?.me?.invitation;
  }

  get hinted() {
    return isSame(this.#hint, turnOf(this.view)) ? this.#hint?.move : undefined;
  }

  /** @returns {Clock | null} Without a connection, it does as the server's is expected to. */
  get clock() {
    if (!this.#clock || this.#clock.waits || !isSame(this.#clock, turnOf(this.view))) return null;
    if (this.#clock.paused) return this.#clock;
    const pause = !this.isConnected && this.#latest?.me?.on_turn ? this.#latest.pause : 0;
    const now = Math.max(this.#heardAt, Date.now() - 1000 * pause);
    return { seconds: this.#clock.seconds, left: Math.max(0, this.#clock.ends - now) / 1000 };
  }

  /** @param {string} action */
  can(action) {
    return Boolean(this.view?.me?.can.includes(action));
  }

  connect() {
    this.closed = null;
    this.#connection.open();
    this.#changed();
  }

  /**
   * Asks for something at this table. Returns the answer, or null if it was refused.
   * @param {string} type
   * @param {object} [fields]
   */
  ask(type, fields = {}) {
    return this.request(type, { table: this.view?.table.id, ...fields });
  }

  /**
   * Like `ask`, for what concerns no table.
   * @param {string} type
   * @param {object} [fields]
   */
  async request(type, fields = {}) {
    const answer = await this.#connection.request({ type, ...fields });
    if (answer.type === "done") return answer;
    this.#listener.onRefusal(answer.reason);
    return null;
  }

  /**
   * Changes a setting. The server answers by closing the socket, which then opens with a new welcome.
   * @param {string} type
   * @param {object} fields
   */
  tell(type, fields) {
    this.#connection.send({ type, ...fields });
  }

  redraw() {
    this.#changed();
  }

  /** @param {string} move It is shown at once, and taken back if the server refuses it. */
  async move(move) {
    const turn = turnOf(this.view);
    if (!turn || !this.moves.includes(move)) return;
    const pending = (this.#pending = { ...turn, move });
    const answer = this.ask("move", pending);
    this.#changed();
    if (!(await answer) && this.#pending === pending) this.#pending = null;
    this.#changed();
  }

  async askHint() {
    const turn = turnOf(this.view);
    const hint = (await this.ask("hint"))?.hint;
    if (!turn || !hint || !isSame(turn, turnOf(this.view))) return null;
    this.#hint = { ...turn, move: hint.move };
    this.#changed();
    return hint;
  }

  /** @param {number} table */
  open(table) {
    return this.ask("open", { table });
  }

  goHome() {
    return this.request("home");
  }

  /**
   * Asks for a new table, and turns to it.
   * @param {string} type
   * @param {object} [fields]
   */
  async start(type, fields) {
    if (this.#isStarting) return; // On a slow network, people tap again.
    this.#isStarting = true;
    const table = (await this.request(type, fields))?.table;
    if (table) await this.open(table);
    this.#isStarting = false;
  }

  /** @param {boolean} [oneMore] For the next larger game, with whoever found the table full. */
  rematch(oneMore = false) {
    return this.start("rematch", { table: this.view?.table.id, one_more: oneMore });
  }

  /** @param {Frame} frame */
  #receive(frame) {
    this.#heardAt = Date.now();
    switch (frame.type) {
      case "welcome":
        [this.talk, this.isMuted, this.welcome] = [[], false, frame];
        return;
      case "home":
        this.#leaveTable(frame, null);
        this.tournaments.clear();
        this.#remember({});
        break;
      case "tournament":
        this.tournaments.set(frame.id, frame);
        break;
      case "refused":
        if (!frame.id) this.#listener.onRefusal(frame.reason);
        return;
      case "view":
        this.#takeView(frame);
        break;
      case "no_table":
        this.#leaveTable(null, frame.reason);
        break;
      case "tables":
        this.#takeTables(frame.tables);
        break;
      case "clock":
        this.#setClock(frame, frame.clock);
        break;
      case "talk":
        [this.talk, this.isMuted] = [frame.lines, frame.muted];
        if (frame.is_new && this.view) this.#listener.onTalk(frame.lines[frame.lines.length - 1], this.view);
        break;
      case "scores":
        this.scores = frame;
        break;
      case "review":
        this.review = frame;
        break;
      default:
        return;
    }
    this.#changed();
  }

  /** @param {View} view */
  #takeView(view) {
    if (view.table.id !== this.#latest?.table.id) this.talk = [];
    [this.#latest, this.#home, this.noTable, this.isConnected] = [view, null, null, true];
    // Showing the turn again is what ends a pause.
    if (!view.me?.on_turn || view.deal?.clock?.paused) this.#acknowledged = null;
    this.#setClock(turnOf(view), view.deal?.clock ?? null);
    if (view.me) this.#remember({ table: `${view.table.id}` });
    if (view.table.status !== "ended") this.tournaments.clear();
    this.#loadLooks(view.table.deck);
    this.#timeline.add(view);
  }

  /** @type {(home: Home | null, reason: string | null) => void} */
  #leaveTable(home, reason) {
    this.#timeline.clear();
    [this.step, this.#latest, this.#home, this.noTable, this.isConnected] = [null, null, home, reason, true];
    this.#loadLooks(null);
  }

  /** @param {Record<string, string>} place Reconnecting, or reloading, then comes back to it. */
  #remember(place) {
    const address = new URLSearchParams(place);
    if (`${address}` === `${this.#address}`) return;
    this.#address = address;
    history.replaceState(null, "", `?${address}${location.hash}`);
  }

  /** @param {string | null} groupDeck */
  async #loadLooks(groupDeck) {
    if (!this.welcome) return;
    const { language, deck, has_chosen_deck } = this.welcome;
    this.deck = (has_chosen_deck ? deck : (groupDeck ?? deck)) === "italian" ? "italian" : "french";
    const looks = `${language} ${this.deck}`;
    if (looks === this.#looks) return;
    this.#looks = looks;
    await Promise.all([loadWords(language), loadDeck(this.deck)]);
    this.isReady = true;
    this.#changed();
  }

  /** @param {View} view A watcher's link lapses with its table, so the rematch comes with a new one. */
  async #followRematch({ me, table }) {
    if (me || !table.rematch || table.rematch === this.#followed) return;
    this.#followed = table.rematch;
    const watch = (await this.open(table.rematch))?.watch;
    if (watch) this.#remember({ watch });
  }

  /** @param {ListedTable[]} tables */
  #takeTables(tables) {
    const known = this.tables.filter((table) => table.on_turn).map((table) => table.id);
    const shown = this.#latest?.table.id;
    const waiting = tables.find(({ id, on_turn }) => on_turn && id !== shown && !known.includes(id));
    this.tables = tables;
    if (waiting && shown) this.#listener.onTurnElsewhere(waiting);
  }

  /** @type {(turn: Turn | null, clock: Clock | null) => void} */
  #setClock(turn, clock) {
    this.#clock = turn && clock && { ...turn, ...clock, ends: this.#heardAt + 1000 * clock.left };
  }

  /** @param {Step} step */
  #show(step) {
    const before = this.view;
    this.step = step;
    this.#changed();
    if (this.isReady) this.#listener.onStep(step, before);
    if (step.view === this.#latest) this.#followRematch(step.view);
  }

  #changed() {
    const turn = turnOf(this.view);
    if (this.#clock?.waits && isSame(this.#clock, turn) && this.view?.deal?.turn !== null) {
      Object.assign(this.#clock, { waits: false, ends: Date.now() + 1000 * this.#clock.left });
    }
    this.#listener.onChange();
    if (turn && this.moves.length && isVisible() && !isSame(turn, this.#acknowledged)) {
      this.#acknowledged = turn;
      this.#connection.send({ type: "shown", ...turn });
    }
  }
}
