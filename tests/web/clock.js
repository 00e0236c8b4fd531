// Gives tests control of the client's sense of time. See `hurried` and `unaware` in support/browser.py.

// The pauses between polls, retries and steps can be cut short.
{
  // Shorter timers pace the screen, and longer ones hide a notice or give up on a connection.
  const isPause = (ms) => ms > 500 && ms <= 5000;
  const { setTimeout: set, clearTimeout: clear } = window;
  const pauses = new Map();
  let ticker;

  window.setTimeout = (task, ms, ...values) => {
    const end = () => (clearTimeout(id), task(...values));
    const id = set(end, ms);
    if (isPause(ms)) pauses.set(id, end);
    return id;
  };
  window.clearTimeout = (id) => (pauses.delete(id), clear(id));

  const endPauses = () => [...pauses.keys()].forEach((id) => pauses.get(id)?.());
  window.hurry = (on) => {
    clearInterval(ticker);
    if (!on) return;
    endPauses();
    ticker = setInterval(endPauses, 150);
  };
}

// The client ignores a press that comes too soon after a change for a person to have seen it. A test is always that
// quick, so its presses seem to come an hour later, unless they are to seem decided before the changes from now on.
{
  const [HOUR_MS, REACTION_MS] = [3_600_000, 500];
  const { get } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
  let frozen;

  Object.defineProperty(Event.prototype, "timeStamp", {
    get() {
      return frozen ?? get.call(this) + HOUR_MS;
    },
  });
  window.lookAway = (on) => void (frozen = on ? performance.now() + REACTION_MS : undefined);
}
