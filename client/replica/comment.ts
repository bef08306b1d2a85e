import type { Command } from '#shared/model/command';
import type { Problem } from '#shared/model/problem';
import type { Device } from './device';
import { Batch } from './outbox';

export type Remark = Pick<Command, 'type' | 'document' | 'title' | 'comment'>;

/** Queues a comment, or says why the server would be sure to refuse it. */
export async function comment(device: Device, remark: Remark): Promise<Problem | undefined> {
  const batch = new Batch(device);
  const { problem } = await device.prediction.predict(batch.add({ ...remark, kind: 'comment' }));
  if (!problem) await batch.store();
  return problem;
}
