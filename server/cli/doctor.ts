import { examine } from '../doctor/examine';
import type { Settings } from '../doctor/finding';

const SUBJECT_WIDTH = 9;
const STATE_WIDTH = 8;

export async function doctor(settings: Settings, variables: readonly string[]): Promise<void> {
  const counts = { ok: 0, warning: 0, fault: 0 };
  for await (const { subject, state, text, remedy } of examine(settings, variables)) {
    counts[state] += 1;
    const head = `${state.padEnd(STATE_WIDTH)} ${subject.padEnd(SUBJECT_WIDTH)}`;
    console.log(`${head} ${text}`);
    if (remedy) console.log(`${' '.repeat(head.length)} → ${remedy}`);
  }
  console.log(`\nFaults: ${counts.fault}. Warnings: ${counts.warning}.`);
  if (counts.fault > 0) process.exitCode = 1;
}
