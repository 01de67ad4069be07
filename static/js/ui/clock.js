// Formats a clock's time. tests/games/offline/test_device_agrees.py compares it with presenters/times.py.

const TENTHS_BELOW_MS = 10_000;

/** Returns a time such as "4:07", rounded up. With `tenths`, the last ten seconds read as "0:09.3". */
export function clockFace(ms, { tenths = false } = {}) {
  if (tenths && ms < TENTHS_BELOW_MS) return `0:0${(Math.floor(ms / 100) / 10).toFixed(1)}`;
  const seconds = Math.max(Math.ceil(ms / 1000), 0);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
