import { hash } from 'node:crypto';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { isRecord } from '#shared/model/document';
import { Refusal } from '#shared/model/problem';
import type { Plan, Work } from '../commit/plans';
import type { Core } from '../core';
import { stableJson } from '../stable-json';
import { addReceipt, findReceipt, type Receipt } from '../store/receipts';
import { audited, markRecorded } from './audit';
import { answerTo, type Answer } from './errors';

const LONGEST_KEY = 255;

/** Top-level keys of a request or an answer of which nothing may be kept, not even a hash. */
const SECRETS = new Set(['password', 'current', 'token', 'value', 'clientSecret']);

/** What makes a request the same as one before it. */
export type Identity = Pick<Receipt<unknown>, 'id' | 'username' | 'fingerprint'>;

/** Does the slow part of a write, such as hashing, which a plan might have to do under the lock. */
export type Prepare = (identity: Identity | undefined) => Plan<Answer> | Promise<Plan<Answer>>;

class KeyReused extends Refusal {
  constructor() {
    super('conflict', 'This Idempotency-Key has been used for another request.');
  }
}

/** Every write ends here. With an `Idempotency-Key` it takes effect once (G2). */
export async function write(
  core: Core,
  reply: FastifyReply,
  prepare: Prepare,
  body = reply.request.body,
): Promise<unknown> {
  const { request } = reply;
  const identity = identityOf(request, body);
  const planFor: Prepare = async (it) => audited(core, request, await prepare(it));
  const answer = identity
    ? await answerOnce(core, identity, planFor)
    : await core.committer.run(await planFor(undefined));
  if (answer.status < 400) markRecorded(request);
  reply.code(answer.status);
  return answer.body;
}

/** The plan for work that reads all it needs under the lock, and returns the body of its answer. */
export function answering(work: Work<unknown>): Plan<Answer> {
  return async () => async (transaction) => ({ status: 200, body: await work(transaction) });
}

async function answerOnce(core: Core, identity: Identity, prepare: Prepare): Promise<Answer> {
  const receipt = await findReceipt<Answer>(core.database.reader, identity.id);
  if (receipt) return replay(receipt, identity);

  const kept = ({ status, body }: Answer): Answer => ({ status, body: withoutSecrets(body) });
  try {
    return await core.committer.run(once(identity, await prepare(identity), kept));
  } catch (error) {
    if (!isFinal(error)) throw error;
    // What was thrown has left nothing behind, so its receipt can take a transaction of its own.
    return core.committer.run(once(identity, async () => async () => answerTo(error.problem)));
  }
}

/** The other refusals speak of the caller or the moment, and a resend deserves a fresh look. */
function isFinal(error: unknown): error is Refusal {
  if (!(error instanceof Refusal) || error instanceof KeyReused) return false;
  return !['throttled', 'unauthorized', 'waiting', 'pending_files'].includes(error.problem.code);
}

/** Writes a plan's result as a receipt in the same transaction, or else repeats the first one. */
export function once<T>(identity: Identity, plan: Plan<T>, kept = (result: T) => result): Plan<T> {
  return async (view) => {
    const receipt = await view.read((sql) => findReceipt<T>(sql, identity.id), Boolean);
    if (receipt) {
      const first = replay(receipt, identity);
      return async () => first;
    }
    const work = await plan(view);
    return async (transaction) => {
      const result = await work(transaction);
      const seq = transaction.nextSeq();
      await addReceipt(transaction.sql, { ...identity, device: null, seq, answer: kept(result) });
      return result;
    };
  };
}

/** Commits one part of a longer request. A resend after a crash goes on where that one stopped. */
export function commitPart<T>(
  core: Core,
  identity: Identity | undefined,
  part: number,
  plan: Plan<T>,
): Promise<T> {
  return core.committer.run(identity ? once({ ...identity, id: identity.id + part }, plan) : plan);
}

function replay<T>(receipt: Receipt<T>, { fingerprint }: Identity): T {
  if (receipt.fingerprint !== fingerprint) throw new KeyReused();
  return receipt.answer;
}

function identityOf(request: FastifyRequest, body: unknown): Identity | undefined {
  const key = request.headers['idempotency-key'];
  if (key === undefined) return undefined;
  if (key.length === 0 || key.length > LONGEST_KEY) {
    throw new Refusal('invalid', `An Idempotency-Key has 1 to ${LONGEST_KEY} characters.`);
  }
  const { username } = request.caller.user;
  const content = [request.method, request.url, withoutSecrets(body)];
  // Some clients write an object's keys in another order each time.
  const fingerprint = hash('sha256', stableJson(content));
  // No command's id has a bracket, so a device's receipts are out of reach.
  return { id: JSON.stringify([username, key]), username, fingerprint };
}

function withoutSecrets(body: unknown): unknown {
  if (!isRecord(body)) return body;
  return Object.fromEntries(Object.entries(body).filter(([key]) => !SECRETS.has(key)));
}
