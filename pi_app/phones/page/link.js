// The line to the table. It answers pings, and calls again whenever it is cut.

const SILENCE = 2000; // ms; the table pings ten times a second
const RETRY = 700;
const RETRY_REFUSED = 5000;

/** @type {Record<number, Trouble>} */
const GOODBYES = { 4001: "old", 4002: "full", 4003: "elsewhere" };

/**
 * @param {(sheet: Sheet) => void} show
 * @param {(trouble: Trouble) => void} complain
 */
export function link(show, complain) {
  /** @type {WebSocket | null} */
  let socket = null;
  let timer = 0;

  function hangUp() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  /** @param {Trouble} trouble */
  function cut(trouble) {
    hangUp();
    complain(trouble);
    // Two tabs must not take the seat from each other for ever.
    if (trouble !== "elsewhere") timer = setTimeout(call, trouble === "lost" ? RETRY : RETRY_REFUSED);
  }

  /** @param {number} patience */
  function expect(patience) {
    clearTimeout(timer);
    timer = setTimeout(() => cut("lost"), patience);
  }

  function call() {
    hangUp();
    socket = new WebSocket(`ws://${location.host}/${location.pathname.slice(1) || "-"}/socket`);
    socket.onclose = ({ code }) => cut(GOODBYES[code] ?? "lost");
    socket.onmessage = ({ data }) => {
      if (data) show(JSON.parse(data));
      else say({ command: "Pong", t: performance.now() / 1000 });
      expect(SILENCE);
    };
    expect(2 * SILENCE);
  }

  /** Nothing is kept for later: it would be a move in another round. @type {Say} */
  function say(said) {
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(said));
  }

  // A phone's clock may stop while it sleeps, so it starts afresh, and nobody waits for it meanwhile.
  document.addEventListener("visibilitychange", () => {
    complain("connecting");
    if (document.hidden) hangUp();
    else call();
  });
  call();
  return { say, call };
}
