import { createHash } from 'node:crypto';
import type { Server } from '../testing/server';

/** One assessor's work on one claim. Files are named by the hash of their bytes. */
export interface Job {
  readonly claim: string;
  readonly description: string;
  readonly photos: string[];
  readonly signature: string[];
}

export const hashOf = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex');

export const sorted = (jobs: Job[]) => jobs.toSorted((a, b) => a.claim.localeCompare(b.claim));

export function countsOf(jobs: Job[]) {
  return {
    jobs: jobs.length,
    photos: jobs.flatMap((job) => job.photos).length,
    signatures: jobs.flatMap((job) => job.signature).length,
  };
}

export async function claimsOn(server: Server) {
  return (await server.api('GET', '/documents/claim?sort=claimNumber')).documents;
}

/** The claim numbers in each status. */
export async function statusesOn(server: Server) {
  const statuses: Record<string, string[]> = {};
  for (const { status, fields } of await claimsOn(server)) {
    (statuses[status] ??= []).push(fields.claimNumber);
  }
  return statuses;
}

/** It goes by the bytes that the server hands out, and not by what a field says of them. */
async function jobIn(server: Server, claim: string, fields): Promise<Job> {
  const hashes = (files) =>
    Promise.all((files ?? []).map(async ({ hash }) => hashOf(await server.file(hash))));
  const [photos, signature] = [await hashes(fields.photos), await hashes(fields.signature)];
  return { claim, description: fields.description, photos, signature };
}

/** The jobs that the server holds, in claims and in the inbox, and what the inbox holds in all. */
export async function takeStock(server: Server) {
  const claims = await claimsOn(server);
  const { entries } = await server.api('GET', '/inbox');
  const numberOf = ({ document }) => claims.find(({ id }) => id === document).fields.claimNumber;
  const hasEvidence = ({ fields }) => Boolean(fields?.photos ?? fields?.signature);

  const applied = claims
    .filter(hasEvidence)
    .map(({ fields }) => jobIn(server, fields.claimNumber, fields));
  const waiting = entries
    .map(({ command }) => command)
    .filter(hasEvidence)
    .map((command) => jobIn(server, numberOf(command), command.fields));
  return {
    applied: sorted(await Promise.all(applied)),
    waiting: sorted(await Promise.all(waiting)),
    exceptions: entries
      .map(
        ({ user, command }) => `${numberOf(command)}: ${user}, ${command.action ?? command.kind}`,
      )
      .toSorted(),
  };
}
