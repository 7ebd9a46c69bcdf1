// The socket. It comes back by itself, and numbers the requests so that none is carried out twice.

const REPLACED = 4001;
const REMOVED = 4002;
const FULL = 4003;
const BEAT_MS = 4000;
const RETRY_MS = 1000;

/** The name by which the laptop knows this phone. Where nothing can be stored, it lasts as long as the page. */
function ownName() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    if (!/^[0-9a-f]{32}$/.test(localStorage.getItem("vtt"))) localStorage.setItem("vtt", fresh);
    return localStorage.getItem("vtt");
  } catch {
    return fresh;
  }
}

/**
 * `receive` gets the changed parts of the view, and whether they are the first on a socket.
 * `status` gets "open", "lost", "full", "replaced" or "removed".
 */
export function connect(receive, status) {
  const address = `ws://${location.host}${location.pathname}socket/${ownName()}`;
  let socket = null;
  let isGreeted = false;
  let isSentAway = false;
  let isSilent = false;
  let number = 0;
  let unheard = [];
  let retry = 0;

  function open() {
    clearTimeout(retry);
    if (socket) {
      socket.onmessage = socket.onclose = null;
      socket.close();
    }
    isGreeted = isSentAway = isSilent = false;
    socket = new WebSocket(address);
    socket.onmessage = (event) => take(JSON.parse(event.data));
    socket.onclose = ({ code }) => {
      isGreeted = false;
      isSentAway = code === REPLACED || code === REMOVED;
      status({ [REPLACED]: "replaced", [REMOVED]: "removed", [FULL]: "full" }[code] ?? "lost");
      if (!isSentAway) retry = setTimeout(open, RETRY_MS);
    };
  }

  function take(parts) {
    isSilent = false;
    const isFirst = !isGreeted && "heard" in parts;
    unheard = unheard.filter((request) => request.n > (parts.heard ?? 0));
    if (isFirst) {
      // A restarted laptop has heard nothing, and cannot tell what it did before, so nothing is sent again.
      if (!parts.heard || unheard[0]?.n !== parts.heard + 1) unheard = [];
      number = parts.heard + unheard.length;
      unheard.forEach((request) => socket.send(JSON.stringify(request)));
      isGreeted = true;
      status("open");
    }
    receive(parts, isFirst);
  }

  // A phone that has slept may hold a dead socket that looks open.
  function wake() {
    if (!document.hidden && !isSentAway) open();
  }

  setInterval(() => {
    if (document.hidden || isSentAway) return;
    if (isSilent) {
      status("lost");
      open();
    } else if (isGreeted) socket.send("");
    isSilent = true;
  }, BEAT_MS);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  open();

  return {
    open,
    /** False if there is no link just now. */
    send(request) {
      if (!isGreeted) return false;
      unheard.push({ ...request, n: ++number });
      socket.send(JSON.stringify(unheard.at(-1)));
      return true;
    },
    get isWaiting() {
      return unheard.some((request) => request.do === "press");
    },
  };
}
