// A terminal's WebSocket, which reconnects automatically and detects a silently dead connection.
import { call, openSocket } from "./credentials.js";
import { wellFormedJSON } from "./api.js";
import { find, toast } from "./dom.js";

/**
 * @typedef {import("./terminal-rows.js").Screen} Screen
 * @typedef {{type: string} & Record<string, string | number | boolean>} Command
 * @typedef {{opened: () => void, changed: (screen: Screen, rows: number[]) => void, closed: () => void}} Listener
 */

const PING_MS = 10_000;
const PATIENCE_MS = 8000;
const LONGEST_PAUSE_MS = 5000;
const PASTE_LIMIT = 1 << 20;

export class Link {
  #status = find("#terminal-link", HTMLElement);
  #address;
  #listener;
  /** @type {WebSocket | undefined} */
  #socket;
  /**
   * Input typed before the first connection. Later input is never queued, since it would run at an unpredictable time.
   * @type {string[] | undefined}
   */
  #early = [];
  #failures = 0;
  #isClosed = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} For the next try, or for giving up on an answer. */
  #timer;

  /**
   * @param {string} address
   * @param {Listener} listener
   */
  constructor(address, listener) {
    this.#address = address;
    this.#listener = listener;
    this.#connect();
    setInterval(() => this.#socket && this.#check(), PING_MS);
    addEventListener("online", () => this.#check());
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
  }

  /**
   * @param {Command} command
   * @returns {boolean} False if there is no connection.
   */
  send(command) {
    if (typeof command.text === "string" && new Blob([command.text]).size > PASTE_LIMIT) {
      toast(new Error("The text is over the limit of 1 MB for a paste."));
      return true;
    }
    const json = wellFormedJSON(command);
    if (this.#socket?.readyState !== WebSocket.OPEN) return this.#early?.push(json) !== undefined;
    this.#socket.send(json);
    return true;
  }

  #connect() {
    const socket = openSocket(`${this.#address}/live?paced=true`);
    this.#socket = socket;
    this.#wait(PATIENCE_MS, () => this.#drop());
    socket.onopen = () => {
      this.#listener.opened();
      for (const json of this.#early ?? []) socket.send(json);
      this.#early = undefined;
    };
    socket.onclose = () => this.#drop();
    socket.onmessage = ({ data }) => {
      this.#wait();
      this.#failures = 0;
      this.#status.hidden = true;
      const event = JSON.parse(data);
      if (event.type === "error") toast(new Error(event.reason));
      if (event.type === "closed") this.#finish();
      if (event.type !== "screen") return;
      this.#listener.changed(event.screen, event.changed);
      // Acknowledges on the next frame, so that the server stops sending to a page that is not being drawn.
      requestAnimationFrame(() => socket === this.#socket && this.send({ type: "ack" }));
    };
  }

  #check() {
    if (this.#isClosed) return;
    if (!this.#socket) return this.#connect();
    if (this.#socket.readyState !== WebSocket.OPEN || this.#timer) return;
    this.send({ type: "ping" });
    this.#wait(PATIENCE_MS, () => this.#drop());
  }

  #drop() {
    this.#hangUp();
    this.#status.textContent = "Reconnecting…";
    this.#status.hidden = false;
    this.#wait(Math.min(LONGEST_PAUSE_MS, 250 * 2 ** this.#failures++), () => this.#connect());
    // A browser does not say why a handshake failed.
    call(`${this.#address}/screen`).then(({ status }) => {
      if (status === 404) this.#finish();
      if (status === 401) location.reload();
    }, () => {});
  }

  #finish() {
    this.#hangUp();
    this.#isClosed = this.#status.hidden = true;
    this.#listener.closed();
  }

  #hangUp() {
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
    this.#socket = this.#early = undefined;
    this.#wait();
  }

  /**
   * Sets the timer, replacing any pending one.
   * @param {number} [milliseconds]
   * @param {() => void} [then]
   */
  #wait(milliseconds, then) {
    clearTimeout(this.#timer);
    this.#timer = then && setTimeout(then, milliseconds);
  }
}
