import type { Core } from '../core';
import type { Connection } from '../store/database';
import { addEffect, findEffect } from '../store/journal';
import type { RunRecord } from '../store/runs';
import { timestamp } from '../timestamp';

/** Whom a delivery has reached, as its journal has it, so that a retry goes only to the others. */
export class Reached {
  constructor(
    readonly core: Core,
    readonly run: RunRecord,
  ) {}

  async has(recipient: string): Promise<boolean> {
    const { database, vault } = this.core;
    return (await findEffect(database.reader, this.run.id, vault.derive(recipient))) !== undefined;
  }

  /** False if it had been reached before. */
  add(sql: Connection, recipient: string): Promise<boolean> {
    const at = timestamp(this.core);
    const effect = this.core.vault.derive(recipient);
    return addEffect(sql, { run: this.run.id, effect, request: '', answer: '', at });
  }
}
