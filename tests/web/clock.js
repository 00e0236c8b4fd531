// Lets a test cut short the client's pauses between polls, retries and steps. See `hurried` in support/browser.py.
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
