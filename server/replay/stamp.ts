import { hash } from 'node:crypto';
import type { Outcome } from '#shared/engine/outcome';
import type { Answered, Command, Verdict } from '#shared/model/command';
import type { Json } from '#shared/model/document';
import { Refusal, type Problem } from '#shared/model/problem';
import type { MadeCall } from '../commit/attempts';
import type { ServerHost } from '../commit/host';
import { stableJson } from '../stable-json';
import { lastCommandOn } from '../store/history';
import type { Vault } from '../vault';

/** Answers beyond this stay off the device, and a replay that needs them waits for an admin. */
const MAX_CALL_CHARACTERS = 16_384;

interface KeptCall {
  readonly effect: string;
  readonly request: string;
  readonly answer?: Json;
  readonly problem?: Problem;
}

export interface GivenNumber {
  readonly type: string;
  readonly field: string;
  readonly document: string;
  readonly number: number;
}

/**
 * What it takes to run a device's command again as it first ran. The device keeps it, sealed, since
 * after a restore the server no longer has it (G11).
 */
export interface Stamp {
  readonly user: string;
  readonly device: string;
  readonly state: Verdict['state'];
  readonly problem?: Problem;
  readonly at: string;
  readonly seq: number;
  /** The command of a device that last changed the same document. */
  readonly follows?: string;
  readonly numbers?: readonly GivenNumber[];
  /** Empty if it made calls whose answers were too large to keep. */
  readonly calls?: readonly KeptCall[];
}

type Sealed = Stamp & { readonly digest: string };

/** Blind to the order of keys, which a schema may change, and to what a restore makes void. */
function digestOf({ seenVersion, ...command }: Command): string {
  return hash('sha256', stableJson(command), 'base64url').slice(0, 22);
}

export async function stampFor(
  host: ServerHost,
  command: Command,
  outcome: Outcome,
  told: Pick<Stamp, 'user' | 'device' | 'state' | 'problem'>,
): Promise<string> {
  const { core, view } = host.server;
  const made = view.attempts.calls?.get(command.id);
  const stamp: Sealed = {
    ...told,
    digest: digestOf(command),
    at: host.now,
    seq: view.seq,
    follows: await lastCommandOn(view.sql, command.document),
    numbers: outcome.numbers.size > 0 ? numbersIn(host, outcome) : undefined,
    calls: made && (await callsToKeep(made)),
  };
  return core.vault.seal(stamp);
}

/** Undefined unless a server with this key gave that stamp to that command. */
export function openStamp(vault: Vault, { command, stamp }: Answered): Stamp | undefined {
  try {
    const opened = vault.open<Sealed | null>(stamp);
    return opened?.digest === digestOf(command) ? opened : undefined;
  } catch {
    return undefined;
  }
}

function numbersIn({ app }: ServerHost, { writes }: Outcome): GivenNumber[] {
  return writes.flatMap(({ id: document, before, after }) => {
    if (!after) return [];
    const { type, fields } = after;
    return [...(app.types.get(type)?.fields.values() ?? [])]
      .filter((field) => field.type === 'sequence' && !before?.fields[field.name])
      .map(({ name }) => ({ type, field: name, document, number: Number(fields[name]) }));
  });
}

async function callsToKeep(made: ReadonlyMap<string, MadeCall>): Promise<KeptCall[]> {
  const calls: KeptCall[] = [];
  for (const [effect, { request, answer }] of made) {
    try {
      calls.push({ effect, request, answer: await answer });
    } catch (error) {
      if (error instanceof Refusal) calls.push({ effect, request, problem: error.problem });
    }
  }
  return JSON.stringify(calls).length > MAX_CALL_CHARACTERS ? [] : calls;
}

/** As a run remembers its calls between attempts, so that none is made again. */
export function callsMadeIn({ calls = [] }: Stamp): Map<string, MadeCall> {
  const made = new Map<string, MadeCall>();
  for (const { effect, request, answer: given = null, problem } of calls) {
    const answer = problem ? Promise.reject(Refusal.of(problem)) : Promise.resolve(given);
    // The replay may never come to this call.
    answer.catch(() => undefined);
    made.set(effect, { request, answer, isUnderWay: false });
  }
  return made;
}
