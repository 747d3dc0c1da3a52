// The link to a table for friends.

/** @import { Game } from "./game.js" */
import { post } from "./telegram.js";
import { t } from "./words.js";

/** @param {Game} game Telegram lets the person pick the chats to which it goes. */
export function inviteFriends(game) {
  const url = encodeURIComponent(`https://t.me/${game.welcome?.bot}?start=${game.invitation}`);
  const text = encodeURIComponent(t("Come and play Briscola with me!"));
  post("web_app_open_tg_link", { path_full: `/share/url?url=${url}&text=${text}` });
}
