// What the server sends: `WallView` of bot/views/wall.py, as bot/web/wall/layout.py cuts it.
// Every string is plain text, already in the group's language.

/**
 * @typedef {object} View
 * @property {string} language
 * @property {string} title
 * @property {string} subtitle
 * @property {string[]} news The podium, the places left, a pause, the times to come.
 * @property {Match[]} playing
 * @property {Match[]} waiting The next first.
 * @property {BracketPart[]} bracket The earliest first.
 * @property {StandingsPart[]} standings
 */

/**
 * @typedef {object} Match
 * @property {number | null} table
 * @property {string[]} sides
 * @property {string} round
 * @property {string} note How it is played, if that is not as the subtitle says.
 * @property {number[] | null} score
 * @property {number | null} ends_at By the server's clock, in seconds.
 * @property {number | null} seconds_left In place of `ends_at`, during a pause.
 */

/** @typedef {{columns: string[], legend: string, boxes: Box[]}} BracketPart */

/**
 * @typedef {object} Box
 * @property {number} column
 * @property {number} row
 * @property {string} label
 * @property {boolean} live
 * @property {Side[]} sides
 * @property {boolean} goes_on Whether its winner plays again.
 * @property {[number, number] | null} to The column and row of that match, if it is in this part.
 */

/**
 * @typedef {object} Side
 * @property {string[]} names
 * @property {string} score
 * @property {boolean} won
 * @property {boolean} reentry
 * @property {boolean} placeholder
 */

/**
 * @typedef {object} StandingsPart
 * @property {string} title
 * @property {StandingsTable[]} tables
 * @property {string} qualifying_label
 * @property {string} legend
 */

/**
 * @typedef {object} StandingsTable
 * @property {string} heading
 * @property {string[]} columns
 * @property {StandingsRow[]} rows
 * @property {number} qualifiers
 * @property {number} ranked_by
 */

/**
 * @typedef {object} StandingsRow
 * @property {string} place
 * @property {string[]} names
 * @property {string[]} figures
 * @property {string} note
 * @property {boolean} withdrawn
 */

export {};
