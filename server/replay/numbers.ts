import type { Host } from '#shared/engine/host';
import { equals, operand } from '#shared/filters/filter';
import type { Transaction } from '../commit/transaction';
import type { View } from '../commit/view';
import type { Core } from '../core';
import { tellAdmins } from '../queue/failures';
import { lastNumber } from '../store/sequences';
import type { GivenNumber } from './stamp';

/** Those of a command's running numbers that another document has taken since the restore. */
export async function numbersTaken(
  view: View,
  given: readonly GivenNumber[],
): Promise<GivenNumber[]> {
  const taken: GivenNumber[] = [];
  for (const each of given) {
    const type = view.config.app.types.get(each.type);
    const field = type && operand(type, each.field);
    const last = await view.read((sql) => lastNumber(sql, sequenceOf(each)), Number);
    if (!field || each.number > last) continue;
    const query = { type: each.type, filter: equals(field, each.number), sorts: [], limit: 1 };
    if ((await view.query(query)).length > 0) taken.push(each);
  }
  return taken;
}

function sequenceOf({ type, field }: GivenNumber): string {
  return `${type}.${field}`;
}

/** Gives documents the numbers that they had, and any other document a number above those. */
export function numbering(
  host: Host,
  free: readonly GivenNumber[],
): Pick<Host, 'lastNumber' | 'formerNumber'> {
  const inSequence = (name: string): GivenNumber[] => free.filter((it) => sequenceOf(it) === name);
  return {
    lastNumber: async (name) =>
      inSequence(name).reduce((last, it) => Math.max(last, it.number), await host.lastNumber(name)),
    formerNumber: (name, id) => inSequence(name).find(({ document }) => document === id)?.number,
  };
}

/** The old number may be on paper by now. */
export async function tellOfRenumbering(
  core: Core,
  transaction: Transaction,
  taken: readonly GivenNumber[],
): Promise<void> {
  for (const { type, document, number } of taken) {
    await tellAdmins(core, transaction, {
      title: 'A document has a new number after the restore',
      body: `It had number ${number}, which another document has taken since.`,
      link: `/documents/${type}/${document}`,
    });
  }
}
