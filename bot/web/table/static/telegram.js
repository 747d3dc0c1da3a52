// The app around the page: what it launched us with, and its event protocol.

/** @typedef {Record<string, any>} Data */

const launch = new URLSearchParams(location.hash.slice(1));
const host = /** @type {Window & Data} */ (window);
const events = new EventTarget();
let isActive = true;

export const initData = launch.get("tgWebAppData") ?? "";

/** @type {(json: string | null) => Data} */
function parsed(json) {
  try {
    return Object(JSON.parse(json ?? ""));
  } catch {
    return {};
  }
}

export const launchTheme = parsed(launch.get("tgWebAppThemeParams"));

/** The language of the person's app, to use until the server says which they chose. */
export function appLanguage() {
  const { language_code } = parsed(new URLSearchParams(initData).get("user"));
  return /^[a-z]{2,3}/.exec(language_code ?? navigator.language)?.[0] ?? "en";
}

/** @type {(eventType: string, eventData?: Data) => void} */
export function post(eventType, eventData = {}) {
  if (host.TelegramWebviewProxy) {
    host.TelegramWebviewProxy.postEvent(eventType, JSON.stringify(eventData));
  } else if (parent !== window) {
    // Only those whom our Content-Security-Policy allows can be the parent.
    parent.postMessage(JSON.stringify({ eventType, eventData }), "*");
  }
}

/** @type {(name: string, listener: (data: Data) => void) => void} */
export function on(name, listener) {
  events.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail));
}

/** @type {(name: string, data?: Data) => void} */
function receiveEvent(name, data) {
  events.dispatchEvent(new CustomEvent(name, { detail: data ?? {} }));
}

export const isVisible = () => isActive && !document.hidden;

/** @param {() => void} listener */
export function onVisibilityChange(listener) {
  on("visibility_changed", listener);
  document.addEventListener("visibilitychange", listener);
}

/** @param {"light" | "medium" | "success" | "warning" | "error"} kind */
export function haptic(kind) {
  post(
    "web_app_trigger_haptic_feedback",
    kind === "light" || kind === "medium"
      ? { type: "impact", impact_style: kind }
      : { type: "notification", notification_type: kind },
  );
}

export const closeApp = () => post("web_app_close");

export function greetApp() {
  post("iframe_ready");
  post("web_app_ready");
  post("web_app_expand");
  // A thumb that slips on a card must not close the table.
  post("web_app_setup_swipe_behavior", { allow_vertical_swipe: false });
  post("web_app_request_theme");
  post("web_app_request_viewport");
  post("web_app_request_safe_area");
  post("web_app_request_content_safe_area");
}

// Android calls the first of these, iOS and Desktop the second, and Telegram Web posts a message.
host.Telegram = { WebView: { receiveEvent } };
host.TelegramGameProxy = { receiveEvent };
addEventListener("message", ({ source, data }) => {
  if (source !== parent || parent === window) return;
  const { eventType, eventData } = parsed(data);
  if (eventType) receiveEvent(eventType, eventData);
});
on("visibility_changed", ({ is_visible }) => (isActive = Boolean(is_visible)));
