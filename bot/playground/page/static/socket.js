// The connection to the playground: states come down, actions go up and each gets a result.

const RETRY_MS = 1000;
const waiting = new Map();
let socket;
let lastId = 0;

export function connect(onState, onOffline, lang = new URLSearchParams(location.search).get("lang")) {
  const query = new URLSearchParams({
    person: sessionStorage.person ?? "",
    browser: navigator.language.slice(0, 2),
    lang: lang ?? "",
  });
  socket = new WebSocket(`ws://${location.host}/page/socket?${query}`);
  socket.onmessage = ({ data }) => {
    const { state, id, result } = JSON.parse(data);
    if (state) {
      sessionStorage.person = state.me.id;
      onState(state);
    } else {
      waiting.get(id)(result);
      waiting.delete(id);
    }
  };
  socket.onclose = () => {
    for (const resolve of waiting.values()) resolve({ error: "offline" });
    waiting.clear();
    onOffline();
    setTimeout(() => connect(onState, onOffline, document.documentElement.lang), RETRY_MS);
  };
}

export function request(action) {
  if (socket.readyState !== WebSocket.OPEN) return Promise.resolve({ error: "offline" });
  socket.send(JSON.stringify({ id: ++lastId, ...action }));
  return new Promise((resolve) => waiting.set(lastId, resolve));
}
