// Starts the page, and draws every part of it whenever the game changes.

import { drawAuction } from "./auction.js";
import { drawBoard } from "./board.js";
import { drawCall } from "./call.js";
import { celebrate } from "./celebration.js";
import { byId } from "./dom.js";
import { dropDoubleTaps } from "./double_taps.js";
import { onRefusal, onStep, onTurnElsewhere } from "./feedback.js";
import { Game } from "./game.js";
import { drawHeader } from "./header.js";
import { listenToKeys, restoreFocus } from "./keyboard.js";
import { drawLesson } from "./lesson.js";
import { drawPanel } from "./panel.js";
import { drawScreen } from "./screen.js";
import { drawSheet } from "./sheet.js";
import { drawClock, drawStatus } from "./status.js";
import { talkListener } from "./talk.js";
import { appLanguage, greetApp, initData } from "./telegram.js";
import { followTheme } from "./theme.js";
import { drawToolbar } from "./toolbar.js";
import { loadWords } from "./words.js";

const TICK_MS = 250;

const game = new Game({ onChange: draw, onStep, onRefusal, onTurnElsewhere, onTalk: talkListener(draw) });

function draw() {
  drawScreen(game);
  drawHeader(game.view);
  drawToolbar(game);
  drawLesson(game);
  drawBoard(game);
  drawCall(game.view);
  drawAuction(game);
  drawStatus(game);
  drawPanel(game);
  celebrate(game);
  drawSheet(game.moves.length > 0);
  restoreFocus();
}

followTheme();
greetApp();
listenToKeys();
dropDoubleTaps();
loadWords(appLanguage()).then(draw);
new ResizeObserver(draw).observe(byId("board"));
setInterval(() => drawClock(game), TICK_MS);
if (initData) game.connect();
