import { problemFor, type Refusal } from '#shared/model/problem';
import type { SqlTriggerDefinition } from '#shared/model/sql-trigger';
import type { Core } from '../core';
import type { Connection } from '../store/database';
import { storedInstallations, type Installation } from '../store/sql-triggers';

/** The aim of a trigger that is no longer published. */
export const REMOVED = 'removed';

/** An installation with its published definitions, and what its database should come to hold. */
export interface Aimed {
  readonly installation: Installation;
  /** Changes with whatever calls for installing anew. */
  readonly aim: string;
}

const NEW = {
  attempted: null,
  reached: null,
  fingerprint: null,
  problem: null,
  due: 0,
  enabled: true,
  queued: 0,
  skipped: 0,
};

/**
 * Names the trigger's objects in the other database. It survives a restore, and differs between
 * Dockets with different keys, so that a test system takes no changes from the real one.
 */
export function idOf({ vault }: Core, { name, connection }: SqlTriggerDefinition): string {
  const hash = Buffer.from(vault.derive(['sql trigger', connection, name]), 'base64url');
  const readable = name.toLowerCase().replaceAll('-', '_').slice(0, 32);
  return `docket_${readable}_${hash.toString('hex', 0, 5)}`;
}

/** Every published trigger, and every other that its database may still hold. */
export async function readAims(core: Core, sql: Connection): Promise<Aimed[]> {
  const stored = new Map((await storedInstallations(sql)).map((it) => [it.id, it]));
  const { app, secrets } = core.committer.config;
  const { connections, sqlTriggers } = app.definition;
  const published = sqlTriggers.flatMap((trigger): Aimed[] => {
    const connection = connections.find(({ name }) => name === trigger.connection);
    if (!connection) return [];
    const id = idOf(core, trigger);
    const installation = { ...NEW, ...stored.get(id), id, trigger, connection };
    stored.delete(id);
    const place = [connection.kind, secrets.get(connection.secret)?.sealed];
    const aim = core.vault.derive([{ ...trigger, label: undefined, process: undefined }, place]);
    return [{ installation, aim }];
  });
  const removed = [...stored.values()].map((installation) => {
    const current = connections.find(({ name }) => name === installation.connection.name);
    const connection = current ?? installation.connection;
    return { installation: { ...installation, connection }, aim: REMOVED };
  });
  return [...published, ...removed];
}

/** Whether the listener has yet to act on a publication, or on an admin's request. */
export function isAwaited({ installation, aim }: Aimed): boolean {
  const isDraining = installation.reached === REMOVED && aim === REMOVED;
  return installation.attempted !== aim || installation.due === 0 || isDraining;
}

export function causeOf(refusal: Refusal): string {
  return problemFor({ admin: true }, refusal.problem).message;
}
