/** The lines of `from` that `other` lacks, counting repeats. */
export function without(from: string[], other: string[]): string[] {
  const spare = new Map<string, number>();
  for (const line of other) spare.set(line, (spare.get(line) ?? 0) + 1);
  return from.filter((line) => {
    const count = spare.get(line) ?? 0;
    spare.set(line, count - 1);
    return count <= 0;
  });
}
