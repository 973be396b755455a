const TOP_FUNCTIONS = 32;

/** Prints each function's own share of a DevTools CPU profile. */
export function printCpuProfile({ nodes }) {
  printShares(nodes.map(({ callFrame, hitCount }) => [callFrame, hitCount]));
}

/** Sums `[callFrame, amount]` pairs by function, and prints the largest as shares of the whole. */
export function printShares(pairs) {
  const sums = new Map();
  let total = 0;
  for (const [{ functionName, url, lineNumber }, amount] of pairs) {
    if (!amount || functionName === '(idle)') continue;
    const place = url.endsWith('.js') ? ` (${url.split('/').at(-1)}:${lineNumber + 1})` : '';
    const name = `${functionName || '(anonymous)'}${place}`;
    sums.set(name, (sums.get(name) ?? 0) + amount);
    total += amount;
  }
  for (const [name, amount] of [...sums].sort((a, b) => b[1] - a[1]).slice(0, TOP_FUNCTIONS)) {
    console.log(`${((100 * amount) / total).toFixed(1).padStart(7)}%  ${name}`);
  }
}
