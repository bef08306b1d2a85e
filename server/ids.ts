import { randomUUID } from 'node:crypto';

const IDS_PER_MILLISECOND = 0x1000;

let last = { time: 0, count: 0 };

/**
 * A version 7 UUID. They sort in the order made, so new rows land side by side in an index. The
 * random part is from `randomUUID`, which pools its entropy and is ten times as quick as the `uuid`
 * package, which asks the system for each id.
 */
export function newId(): string {
  const isFull = last.count + 1 === IDS_PER_MILLISECOND;
  const time = Math.max(Date.now(), isFull ? last.time + 1 : last.time);
  last = { time, count: time === last.time ? last.count + 1 : 0 };
  const stamp = time.toString(16).padStart(12, '0');
  const count = last.count.toString(16).padStart(3, '0');
  return `${stamp.slice(0, 8)}-${stamp.slice(8)}-7${count}${randomUUID().slice(18)}`;
}
