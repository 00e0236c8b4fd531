/** Waits, but no longer than until the signal aborts. @param {number} ms @param {AbortSignal} [signal] */
export function sleep(ms, signal) {
  return new Promise((resolve) => {
    const wake = () => {
      signal?.removeEventListener("abort", wake);
      resolve(undefined);
    };
    signal?.addEventListener("abort", wake);
    setTimeout(wake, signal?.aborted ? 0 : ms);
  });
}

/**
 * Repeats a task while the tab is visible, until the signal aborts.
 * @param {number} ms @param {AbortSignal} signal @param {() => unknown} task
 */
export async function repeat(ms, signal, task) {
  for (await sleep(ms, signal); !signal.aborted; await sleep(ms, signal)) {
    if (!document.hidden) await task();
  }
}
