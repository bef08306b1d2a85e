import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Call, PrintOrder, ServerSide } from '#shared/engine/host';
import type { Json } from '#shared/model/document';
import { Refusal } from '#shared/model/problem';
import type { Queued } from '#shared/model/task';
import type { User } from '#shared/model/user';
import type { Printed } from '#shared/reports/print';
import type { Script, ScriptEnding } from '#shared/scripts/protocol';
import type { Core } from '../core';
import { RunFiles } from '../files/run-files';
import { RunReports } from '../reports/run-reports';
import { AttemptScripts } from '../scripts/attempt';
import { MustLeaveLock } from './attempts';
import { RunEffects, type RunIdentity } from './run-effects';
import type { View } from './view';

/** How long a run may keep the server's thread to itself. One slow step can take it past this. */
const MILLISECONDS_BETWEEN_PAUSES = 100;

/** All that the engine can do on the server and not on a device, for one attempt at a run. */
export class Outside implements ServerSide {
  readonly stopwatch: ServerSide['stopwatch'];
  readonly files: RunFiles;
  readonly effects: RunEffects;
  readonly #startedAt = performance.now();
  #pausedAt = this.#startedAt;
  #scripts: AttemptScripts | undefined;
  #reports: RunReports | undefined;

  constructor(
    readonly core: Core,
    readonly view: View,
    readonly run: RunIdentity,
    readonly now: string,
  ) {
    this.stopwatch = run.isTraced ? () => performance.now() : undefined;
    this.files = new RunFiles(core, view, now);
    this.effects = new RunEffects(core, view, run, now, (id) => this.#scripts?.leaveIfLeased(id));
  }

  get publicUrl(): string {
    return this.core.publicUrl;
  }

  user(username: string): User | undefined {
    return this.view.config.users.get(username);
  }

  secret(name: string): string | undefined {
    const secret = this.view.config.secrets.get(name);
    return secret && this.core.vault.open<string>(secret.sealed);
  }

  derive(key: string): string {
    return this.core.vault.derive({ run: this.run.id, key });
  }

  call(call: Call): Promise<Json> {
    return this.effects.call(call);
  }

  queueAtOnce(key: string, queued: Queued): void {
    this.effects.queueAtOnce(key, queued);
  }

  runScript(script: Script): Promise<ScriptEnding> {
    this.#scripts ??= new AttemptScripts(this.core, this.view, this.now);
    return this.#scripts.run(script);
  }

  print(document: string, order: PrintOrder): Promise<Printed> {
    this.#reports ??= new RunReports(this.core, this.view);
    return this.#reports.print(order, () => this.effects.lease([document]));
  }

  async pause(): Promise<void> {
    const { isLocked, attempts } = this.view;
    const { lockSeconds } = this.core.limits;
    if (isLocked && !attempts.isOverdue) throw new MustLeaveLock();
    if (isLocked && performance.now() - this.#startedAt > lockSeconds * 1000) {
      const message = `What these rules read keeps changing, and they may hold up other work for at most ${lockSeconds} seconds.`;
      throw new Refusal('failed', message);
    }
    await nextTurn();
    this.#pausedAt = performance.now();
  }

  isPauseDue(): boolean {
    return performance.now() - this.#pausedAt > MILLISECONDS_BETWEEN_PAUSES;
  }
}
