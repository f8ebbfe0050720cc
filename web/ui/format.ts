// Numbers for people to read. Exports keep every digit, and are written in Rust.

const plain = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });
const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

/** About four significant digits. */
export function formatNumber(value: number): string {
  const size = Math.abs(value);
  const isExtreme = size >= 1e7 || (size < 1e-3 && size > 0);
  const text = isExtreme
    ? value.toExponential(2).replace("e+", "e")
    : (size >= 1000 ? whole : plain).format(value);
  return text.replaceAll("-", "−");
}

export function formatWhole(count: number): string {
  return whole.format(count);
}

export function formatCount(count: number, noun: string, plural = `${noun}s`): string {
  return `${whole.format(count)} ${count === 1 ? noun : plural}`;
}

export function formatVolume(mm3: number): string {
  return mm3 < 100
    ? `${formatNumber(Number(mm3.toPrecision(3)))} mm³`
    : `${(mm3 / 1000).toFixed(mm3 < 1e4 ? 2 : 1)} cm³`;
}

/** A share of 1 as a percentage, with one decimal under 10%. */
export function formatPercent(share: number): string {
  return `${(share * 100).toFixed(Math.abs(share) < 0.0995 && share !== 0 ? 1 : 0).replace("-", "−")}%`;
}

export function formatChange(share: number): string {
  return (share > 0 ? "+" : "") + formatPercent(share);
}

export function formatDuration(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/** Rust's messages are often clauses; alone on the page they need a capital and a full stop. */
export function asSentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}

/** A key as it is printed on the keyboard: `Ctrl+Z` (with a capital) becomes `Ctrl+Shift+Z`. */
export function formatKey(key: string): string {
  const arrows = key.replace("ArrowUp", "↑").replace("ArrowDown", "↓");
  return arrows
    .replace(/\b[A-Z]$/, "Shift+$&")
    .replace(/\b[a-z]$/, (letter) => letter.toUpperCase());
}
