// The types of what the server sends; views.py and frames.py are their source. Never loaded.

/**
 * @typedef {{seat: number, card: string}} Play
 * @typedef {{plays: Play[], winner: number}} Trick
 * @typedef {{seconds: number, left: number, paused?: boolean, waits?: boolean}} Clock
 *   It is paused for a player who is offline. One that waits starts when the page shows the turn.
 * @typedef {{name: string, side: number, computer: boolean, away: boolean}} Seat
 * @typedef {{trick: number, played: string, better: string, words: string}} Mistake
 * @typedef {{is_on: boolean, offer: string | null, trick: string | null, rule: string | null}} Lesson
 * @typedef {{id: number, title: string, on_turn: boolean, status: string, private: boolean, players: number,
 *   tournament: number | null}} ListedTable
 */

/**
 * @typedef {{caller: number, partner: number, bid: string, taken: number, made: boolean,
 *   multiplier: number, scores: number[]}} Call
 * @typedef {{deal: number, ordinal: number, points: number[], winners: number[],
 *   call: Call | null}} LastDeal
 * @typedef {{table: number, deals: LastDeal[], counts_points: boolean,
 *   counted: {deal: number, cards: string[][]} | null}} Scores `cards` are those that scored, by side.
 */

/**
 * @typedef {object} Auction
 * @property {{seat: number, move: string}[]} spoken
 * @property {string | null} bid The best so far,
 * @property {number | null} bidder and whose it is.
 * @property {string[]} suggested The bids that are worth a button.
 * @property {number | null} caller
 * @property {string | null} called
 * @property {number | null} partner Null until the called card falls. The caller, if alone.
 * @property {number} multiplier
 * @property {boolean} doubled Because a deal before it was cancelled.
 * @property {boolean} flat Nothing is multiplied.
 */

/**
 * @typedef {object} Table
 * @property {number} id
 * @property {string} title
 * @property {"open" | "playing" | "paused" | "ended"} status
 * @property {boolean} on_hold
 * @property {number} players
 * @property {string} game
 * @property {boolean} private
 * @property {boolean} daily It is an attempt at the deal of the day.
 * @property {number | null} tournament
 * @property {(Seat | null)[]} seats
 * @property {number[][]} sides
 * @property {string} format
 * @property {number | null} deals How many a match of chiamata has.
 * @property {number[]} score
 * @property {boolean} decided Someone has reached the target, though the table may not have ended.
 * @property {boolean} signals
 * @property {LastDeal | null} last_deal The latest that counts.
 * @property {{ending: string, winners: number[]} | null} result
 * @property {number | null} rematch
 * @property {string | null} deck Its group's, if it has one.
 */

/**
 * @typedef {object} Deal
 * @property {number} deal
 * @property {number} ordinal What players call it: deals that do not count are skipped.
 * @property {number} number Of the next move.
 * @property {string} phase
 * @property {number} dealer
 * @property {number | null} turn
 * @property {string | null} trumps
 * @property {string | null} face_up
 * @property {number} stock Counts the face-up card.
 * @property {string[]} left_out
 * @property {number[]} hand_sizes
 * @property {Play[]} trick
 * @property {number | null} winning
 * @property {Trick | null} last_trick
 * @property {number[]} [piles] Each seat's tricks. After an event, steps.js works them out.
 * @property {number[] | null} points
 * @property {string} fingerprint
 * @property {Clock | null} clock
 * @property {Auction | null} auction
 */

/**
 * @typedef {object} Me
 * @property {number} seat
 * @property {string[]} hand
 * @property {string | null} drawn
 * @property {boolean} on_turn
 * @property {string[]} moves
 * @property {number[]} partners
 * @property {{seat: number, cards: string[]}[]} open_hands
 * @property {{seat: number, signal: string, number: number}[]} signals
 * @property {boolean} timed_out
 * @property {number[]} conceding The seats of this side that would give up the match.
 * @property {string[]} can
 * @property {Lesson | null} lesson Only in a private game.
 * @property {string | null} invitation A deep link's value, while it would give a friend a seat.
 * @property {{level: string, name: string, chosen: boolean}[]} levels
 */

/**
 * @typedef {{kind: "deal", deal: number}
 *   | {kind: "move", number: number, seat: number, move: string}
 *   | {kind: "partner", seat: number}
 *   | {kind: "trick"} & Trick
 *   | {kind: "draw", seats: number[]}
 *   | {kind: "signal", seat: number, signal: string}
 *   | {kind: "deal_over" | "match_over"}} TableEvent
 * @typedef {{events: TableEvent[], table: Table, deal: Deal | null, me: Me | null, pause: number,
 *   lobby?: Lobby}} View
 *   `pause` is the seconds for which the viewer's clock would wait if this page went silent.
 * @typedef {{table: number, deal: number, number: number}} Turn
 * @typedef {{seat: number, text: string}} Line Of table talk.
 */

/**
 * @template T
 * @typedef {{label: string, value: T, chosen: boolean}} Pick
 */

/**
 * @typedef {{players: number, target: number}} Terms
 * @typedef {{games: Pick<Terms>[], lengths: Record<number, Pick<Terms>[]>, levels: Pick<string>[],
 *   daily: Daily}} Home
 * @typedef {{seats: ({name: string, level: string | null, is_kept: boolean} | null)[], open_sides: number[],
 *   other_side: number | null, games: Pick<Terms>[], lengths: Pick<Terms>[], levels: Pick<string>[],
 *   clocks: Pick<number | null>[], options: Pick<string>[], may_arrange: boolean, may_set_rules: boolean}} Lobby
 */

/**
 * @typedef {{table: number, won: boolean, lost: boolean, margin: string}} TableResult
 * @typedef {{id: number, title: string, group: string, headline: string, lines: string[], medal: number | null,
 *   offers: {label: string, step: string, subject: number, is_main: boolean}[], result: TableResult | null}} Prospects
 * @typedef {{heading: string, columns: string[],
 *   rows: {place: number, name: string, note: string, figures: string[], own: boolean}[]}} StandingsTable
 * @typedef {{subtitle: string, tables: StandingsTable[], legend: string[]}} Standings
 * @typedef {Trick & {hands: string[][], names: Record<number, string>, points: number[]}} OpenTrick
 * @typedef {{table: number, trump: string, fingerprint: string, tricks: OpenTrick[]}} LookBack
 * @typedef {{table: number | null, points: number | null, par: number | null, verdict: string | null,
 *   run: string | null}} Daily
 * @typedef {{name: string, table: number, points: number, run: string | null}} Friend
 * @typedef {{own: Daily, friends: Friend[]}} DailyResult
 */

/**
 * @typedef {{type: "done", id: number, table?: number, hint?: {move: string, chance: number, reason: string},
 *   watch?: string, rules?: string[][], look_back?: LookBack, daily?: DailyResult, standings?: Standings}} Done
 * @typedef {{type: "refused", id?: number, reason: string}} Refused
 * @typedef {{language: string, languages: Record<string, string>, deck: string, has_chosen_deck: boolean,
 *   heartbeat: number, slow_heartbeat: number, bot: string}} Welcome
 * @typedef {{type: "welcome"} & Welcome
 *   | {type: "home"} & Home
 *   | {type: "tournament"} & Prospects
 *   | {type: "scores"} & Scores
 *   | {type: "tables", tables: ListedTable[]}
 *   | {type: "no_table", reason: string}
 *   | {type: "review", table: number, deal: number, mistakes: Mistake[] | null}
 *   | {type: "clock", clock: Clock | null} & Turn
 *   | {type: "talk", table: number, lines: Line[], is_new: boolean, muted: boolean}
 *   | {type: "view"} & View
 *   | {type: "pong"} | Done | Refused} Frame
 */

export {};
