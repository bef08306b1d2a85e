import type { Limits } from '../model/limits';
import { Refusal } from '../model/problem';

/** What a number, or a place in a list, is taken to cost. */
const SLOT_BYTES = 8;

/** About how many bytes a value takes, beyond those that it shares with an earlier one. */
export function weightOf(value: unknown, earlier?: unknown): number {
  if (value === earlier) return 0;
  if (typeof value === 'string') return SLOT_BYTES + value.length;
  if (typeof value !== 'object' || value === null) return SLOT_BYTES;
  const own = value as Record<string, unknown>;
  const parts = Object(earlier) as Record<string, unknown>;
  let weight = 0;
  for (const key of Object.keys(value)) weight += weightOf(own[key], parts[key]);
  return weight;
}

/** All that a run finds, writes or queues stays in memory until it commits (G12). */
export function tooHeavy({ runBytes }: Limits): Refusal {
  return new Refusal('too_large', `One run may find, write or queue at most ${runBytes} bytes.`);
}
