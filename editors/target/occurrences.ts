import type { Occurrence } from "../../core/editing.ts";

export function touches({ first, last }: Occurrence, line: number): boolean {
  return first <= line && line <= last;
}

export function overlap(occurrences: readonly Occurrence[]): boolean {
  return occurrences.some((occurrence, index) => index > 0 && occurrence.from < occurrences[index - 1]!.to);
}
