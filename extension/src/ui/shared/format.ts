// English and Korean write numbers alike.

export function count(value: number): string {
  return value.toLocaleString("en");
}

/** A request costs far less than a cent, so small sums keep two significant digits. */
export function dollars(value: number): string {
  const digits = value > 0 && value < 0.1 ? { maximumSignificantDigits: 2 } : {};
  return value.toLocaleString("en", { style: "currency", currency: "USD", ...digits });
}

export function percent(fraction: number): string {
  return `${Math.round(fraction * 100)}%`;
}

export function duration(milliseconds: number): string {
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(1)} s`;
  return `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`;
}

/** A site as the address bar shows it: only a scheme other than https is spelled out. */
export function siteName(site: string): string {
  return site.replace(/^https:\/\//, "");
}
