import type { Field } from '../fields/field';
import { parseValue } from '../fields/parse';
import { linesOf, type Document, type Json } from '../model/document';
import { Refusal } from '../model/problem';
import { derive, withValue } from './derive';
import type { Host } from './host';
import { writesOf, type Outcome } from './outcome';
import { Run, type Origin } from './run';
import { withStatus } from './save';

/** What a publication changes in one type. */
export interface Revision {
  readonly retyped: readonly Field[];
  readonly addedStatuses?: readonly string[];
}

/** As in a code or a telephone number. */
const NO_AMOUNT = /^\s*(\+|0\d)/;

/**
 * Fits a stored document to a newly published app: a replaced status, retyped fields and
 * everything derived. No rule can stand in the way, so that nothing is stranded (G11).
 */
export async function refresh(
  id: string,
  { retyped, addedStatuses = [] }: Revision,
  origin: Origin,
  host: Host,
): Promise<Pick<Outcome, 'writes' | 'numbers'>> {
  const run = new Run(host, origin);
  let document = await run.workspace.load(id);
  if (document) {
    const { status } = document;
    const statuses = [...run.typeOf(document).statuses.values()];
    const heir = statuses.find(({ replaces }) => replaces.includes(status));
    // A status that only has a new name keeps its time, and so its timers do not fire again.
    const isRenamed = heir && addedStatuses.includes(heir.name);
    document = isRenamed
      ? { ...document, status: heir.name }
      : withStatus(run, document, heir?.name ?? status);
    for (const field of retyped) document = retype(run, document, field);
    run.workspace.put(id, await derive(run, document));
    run.workspace.markSaved(id);
  }
  return { writes: writesOf(run), numbers: run.workspace.numbers };
}

function retype(run: Run, document: Document, field: Field): Document {
  const convert = (value: Json = null): Json => {
    const isSpelled = field.kind === 'text' && value !== null && typeof value !== 'object';
    const isNumber = field.kind === 'integer' || field.kind === 'decimal';
    try {
      if (isNumber && typeof value === 'string' && NO_AMOUNT.test(value)) {
        throw new Refusal('invalid', `"${value}" would lose its start.`);
      }
      return parseValue(field, isSpelled ? String(value) : value, run);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const message = `${document.type}.${field.path} cannot change in this way, because the value in document ${document.id} would be lost: ${error.message} Add a field with a new name instead.`;
      throw new Refusal('conflict', message);
    }
  };
  if (!field.parent) return withValue(document, field.name, convert(document.fields[field.name]));
  const lines = linesOf(document.fields[field.parent]).map((line) => ({
    ...line,
    [field.name]: convert(line[field.name]),
  }));
  return lines.length > 0 ? withValue(document, field.parent, lines) : document;
}
