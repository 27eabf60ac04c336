// Messages that were written without a connection. They are kept in IndexedDB, which has room for attachments, and any
// page sends them. The server never runs an id twice, so two tabs or a second try do no harm.
import { ConnectionError, post, request } from "./api.js";
import { isOffline, toast } from "./dom.js";

/**
 * @typedef {object} Waiting
 * @property {string} id
 * @property {string} session
 * @property {string} prompt
 * @property {import("./attachments.js").Attachment[]} attachments
 * @property {number} writtenAt
 * @property {boolean} wasTried Whether it may have reached the server.
 * @property {string} [problem] Why the server refused it. It then waits for the user.
 */

/** A key in `localStorage`. It spares most pages the database, and tells other tabs of a change. */
const MARK = "outbox";
const RETRY_MS = 2000;

/** Has a "change" event. */
export const changes = new EventTarget();
addEventListener("storage", ({ key }) => key === MARK && changes.dispatchEvent(new Event("change")));

/** @type {string | undefined} The id of the message that this page is sending. */
export let sendingId;
let isRunning = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let retryTimer;

/** @returns {Promise<Waiting[]>} Oldest first. */
export async function waiting() {
  try {
    if (!localStorage.getItem(MARK)) return [];
    /** @type {Waiting[]} */
    const all = await transact((store) => store.getAll());
    return all.sort((one, other) => one.writtenAt - other.writtenAt);
  } catch {
    // Where storage is off, nothing was ever added.
    return [];
  }
}

/**
 * Rejects if the message could not be stored.
 * @param {Waiting} message
 * @returns {Promise<void>}
 */
export async function add(message) {
  localStorage.setItem(MARK, message.id);
  await transact((store) => store.put(message));
  announce();
  sendWaiting();
}

/**
 * Changes or removes a message in one step, so that no other tab can come between.
 * @param {string} id
 * @param {Partial<Waiting> | null} change Null removes it.
 * @returns {Promise<Waiting | undefined>} The message as it was, if it was still there.
 */
export async function update(id, change) {
  const message = await transact((store) => {
    const read = store.get(id);
    read.onsuccess = () => read.result && (change ? store.put({ ...read.result, ...change }) : store.delete(id));
    return read;
  });
  announce();
  return message;
}

/**
 * Sends all that waits, in order, and tries again later if the connection fails.
 * @returns {Promise<void>}
 */
export async function sendWaiting() {
  if (isRunning) return;
  isRunning = true;
  clearTimeout(retryTimer);
  /** @type {Set<string>} The machines that have not answered. One that sleeps must not hold up the others. */
  const silent = new Set();
  for (let next = await firstToSend(silent); next; next = await firstToSend(silent)) {
    try {
      // A message that has never left can be edited or cancelled for certain.
      if (isOffline()) await request("/health");
      await send(next.id);
    } catch {
      silent.add(machineOf(next));
    }
  }
  if (silent.size) retryTimer = setTimeout(sendWaiting, RETRY_MS);
  isRunning = false;
}

/**
 * @param {Set<string>} silent
 * @returns {Promise<Waiting | undefined>}
 */
async function firstToSend(silent) {
  return (await waiting()).find((message) => !message.problem && !silent.has(machineOf(message)));
}

/**
 * @param {Waiting} message
 * @returns {string} Empty for this server's own.
 */
function machineOf({ session }) {
  return session.split("@")[1] ?? "";
}

/**
 * @param {string} id
 * @returns {Promise<void>}
 */
async function send(id) {
  sendingId = id;
  try {
    const message = await update(id, { wasTried: true });
    if (!message) return;
    const { session, prompt, attachments } = message;
    await post(`/sessions/${session}/messages`, { prompt, messageId: id, attachments });
    await update(id, null);
  } catch (problem) {
    if (problem instanceof ConnectionError || !(problem instanceof Error)) throw problem;
    await update(id, { problem: problem.message, wasTried: false });
    if (!document.querySelector("#outbox:not([data-session])")) {
      toast(new Error(`A waiting message was not sent, and is kept under Sessions. ${problem.message}`));
    }
  } finally {
    sendingId = undefined;
    changes.dispatchEvent(new Event("change"));
  }
}

/** @returns {void} */
function announce() {
  localStorage.setItem(MARK, String(Math.random()));
  changes.dispatchEvent(new Event("change"));
}

/**
 * Resolves once the transaction is on disk.
 * @template T
 * @param {(store: IDBObjectStore) => IDBRequest<T>} work
 * @returns {Promise<T>}
 */
function transact(work) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("outbox");
    opening.onupgradeneeded = () => opening.result.createObjectStore("messages", { keyPath: "id" });
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("messages", "readwrite");
      const result = work(transaction.objectStore("messages"));
      transaction.oncomplete = () => resolve(result.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}
