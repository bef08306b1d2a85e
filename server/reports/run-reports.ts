import { hash } from 'node:crypto';
import type { PrintOrder } from '#shared/engine/host';
import { Refusal } from '#shared/model/problem';
import type { Printed } from '#shared/reports/print';
import { MustLeaveLock } from '../commit/attempts';
import type { View } from '../commit/view';
import type { Core } from '../core';

/** The reports of one attempt at a run. A later attempt that lays out the same prints nothing. */
export class RunReports {
  #bytes = 0;

  constructor(
    readonly core: Core,
    readonly view: View,
  ) {}

  async print(order: PrintOrder, lease: () => Promise<void>): Promise<Printed> {
    const { attempts, isLocked } = this.view;
    const earlier = (attempts.reports ??= new Map<string, Printed>());
    const key = hash('sha256', JSON.stringify([order.format, order.layout]));
    let printed = earlier.get(key);
    if (!printed) {
      if (isLocked) throw new MustLeaveLock();
      // A document that keeps changing while it is printed is at last held still.
      if (attempts.count > 0) await lease();
      earlier.set(key, (printed = await this.core.press.print(order)));
    }
    const { reportBytes } = this.core.limits;
    if ((this.#bytes += printed.bytes.length) <= reportBytes) return printed;
    throw new Refusal('too_large', `One run's reports may hold at most ${reportBytes} bytes.`);
  }
}
