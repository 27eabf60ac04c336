// Sleep and debounce helpers.

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function sleep(milliseconds) {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}

/**
 * A listener that acts only once its events have paused.
 * @param {number} milliseconds
 * @param {() => unknown} act
 * @returns {() => void}
 */
export function afterPause(milliseconds, act) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(act, milliseconds);
  };
}
