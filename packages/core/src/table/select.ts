/** At most `max` of the items, in their order. The preferred ones are the last to go. */
export function keepFirst<T>(items: T[], max: number, isPreferred: (item: T) => boolean): T[] {
  if (items.length <= max) return items;
  let preferred = Math.min(items.filter(isPreferred).length, max);
  let others = max - preferred;
  return items.filter((item) => (isPreferred(item) ? preferred-- : others--) > 0);
}
