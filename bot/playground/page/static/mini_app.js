// Telegram's side of a Mini App's event protocol.

const THEMES = {
  light: {
    bg_color: "#ffffff",
    secondary_bg_color: "#f1f3f5",
    text_color: "#14181c",
    hint_color: "#67717b",
    link_color: "#1f74c4",
    button_color: "#2479c9",
    button_text_color: "#ffffff",
  },
  dark: {
    bg_color: "#18222d",
    secondary_bg_color: "#0c131b",
    text_color: "#f2f5f8",
    hint_color: "#8fa0b1",
    link_color: "#6ab3f3",
    button_color: "#2479c9",
    button_text_color: "#ffffff",
  },
};
const NO_INSETS = { top: 0, right: 0, bottom: 0, left: 0 };

/** The playground's colours now, as Telegram's theme parameters. */
export function themeParams() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  return (localStorage.theme ?? system) === "dark" ? THEMES.dark : THEMES.light;
}

/**
 * Talks to the app in this frame until the dialog closes.
 * @param {object} sheet
 * @param {HTMLDialogElement} sheet.dialog
 * @param {HTMLIFrameElement} sheet.frame
 * @param {HTMLElement} sheet.back The back button, which the app shows and hides.
 * @param {HTMLElement} sheet.theme The button that changes the theme.
 * @param {(address: string) => void} follow Opens a t.me link.
 */
export function hostMiniApp({ dialog, frame, back, theme }, follow) {
  const { origin } = new URL(frame.src);
  const open = new AbortController();
  const whileOpen = { signal: open.signal };

  /** @type {(eventType: string, eventData?: object) => void} */
  const send = (eventType, eventData) =>
    frame.contentWindow?.postMessage(JSON.stringify({ eventType, eventData }), origin);
  const sendTheme = () => send("theme_changed", { theme_params: themeParams() });
  const sendViewport = () =>
    send("viewport_changed", { height: frame.clientHeight, is_expanded: true, is_state_stable: true });

  /** @type {Map<string, (data: Record<string, any>) => void>} */
  const handlers = new Map(
    Object.entries({
      web_app_close: () => dialog.close(),
      web_app_request_theme: sendTheme,
      web_app_request_viewport: sendViewport,
      web_app_request_safe_area: () => send("safe_area_changed", NO_INSETS),
      web_app_request_content_safe_area: () => send("content_safe_area_changed", NO_INSETS),
    }),
  );
  handlers.set("web_app_setup_back_button", ({ is_visible }) => (back.hidden = !is_visible));
  handlers.set("web_app_open_tg_link", ({ path_full }) => {
    dialog.close();
    follow(`https://t.me${path_full}`);
  });

  /** @param {MessageEvent} message */
  function receive(message) {
    if (message.source !== frame.contentWindow || message.origin !== origin) return;
    const { eventType, eventData } = JSON.parse(message.data);
    handlers.get(eventType)?.(eventData ?? {});
  }

  const resizes = new ResizeObserver(sendViewport);
  frame.addEventListener("load", () => resizes.observe(frame));
  addEventListener("message", receive, whileOpen);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", sendTheme, whileOpen);
  theme.addEventListener("click", sendTheme);
  back.addEventListener("click", () => send("back_button_pressed"));
  dialog.addEventListener("close", () => {
    open.abort();
    resizes.disconnect();
    dialog.remove();
  });
}
