// What covers the table when there is nothing to play: the home screen, or a lobby.

/** @import { Game } from "./game.js" */
import { byId, fill, h } from "./dom.js";
import { homeScreen } from "./home.js";
import { lobbyScreen } from "./lobby.js";
import { t } from "./words.js";

/** @param {Game} game */
export function drawScreen(game) {
  const { home, view } = game;
  const content = home ? homeScreen(game, home) : view?.lobby && lobbyScreen(game, view, view.lobby);
  const [screen, name] = [byId("screen"), home ? "home" : content ? "lobby" : "table"];
  if (document.body.dataset.screen !== name) screen.scrollTop = 0;
  document.body.dataset.screen = name;
  fill(screen, content, content && !game.isConnected && h("p.pill.offline", {}, t("Reconnecting…")));
}
