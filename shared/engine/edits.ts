import { maskClash } from '../access/mask';
import { rightsOn, type Rights } from '../access/rights';
import { isDerived, type Field } from '../fields/field';
import { mergeValues } from '../fields/merge';
import { parseValues } from '../fields/parse';
import type { DocumentType } from '../model/app';
import { changesBetween, pathsOf } from '../model/change';
import type { Clash, Command } from '../model/command';
import { linesOf, type Document, type Values } from '../model/document';
import { Refusal } from '../model/problem';
import type { Run } from './run';
import { withValues } from './save';
import { NO_SUCH_DOCUMENT, valuesAdded } from './validate';

export interface Edited {
  readonly document: Document;
  readonly clashes: readonly Clash[];
}

/** Checks a user's edits against their rights, and merges them into the document. */
export async function applyEdits(
  run: Run,
  current: Document,
  rights: Rights,
  { fields, base = {} }: Pick<Command, 'fields' | 'base'>,
): Promise<Edited> {
  if (!fields) return { document: current, clashes: [] };
  const type = run.typeOf(current);
  // Before any comparison: whether an edit is accepted must not depend on a hidden value (G6).
  for (const values of [fields, base]) refuseHidden(type, rights, values);

  const mine = parseValues(type.fields, fields, run);
  const original = { ...current.fields, ...parseBase(run, type, base) };
  const { values, clashes } = mergeValues(type.fields, {
    base: original,
    mine,
    theirs: current.fields,
  });
  // Both what was meant and what came of it, since a made-up base could disguise either.
  refuseReadOnly(type, rights, original, mine);
  refuseReadOnly(type, rights, current.fields, values);

  const document = withValues(current, values);
  await refuseUnseenTargets(run, current, document);
  return { document, clashes: clashes.map((clash) => maskClash(rights.view, clash)) };
}

/** A base is compared, never stored, so it may hold what the field no longer accepts. */
function parseBase(run: Run, type: DocumentType, base: Values): Values {
  const parsed: Values = {};
  for (const [name, value] of Object.entries(base)) {
    try {
      Object.assign(parsed, parseValues(type.fields, { [name]: value }, run));
    } catch (error) {
      if (!(error instanceof Refusal) || type.fields.get(name)?.columns) throw error;
      if (type.fields.has(name)) parsed[name] = value;
    }
  }
  return parsed;
}

function refuseHidden(type: DocumentType, rights: Rights, values: Values): void {
  for (const [name, value] of Object.entries(values)) {
    const field = type.fields.get(name);
    if (field && !rights.view.has(name)) throw forbidden(field);
    for (const column of field?.columns?.values() ?? []) {
      if (rights.view.has(column.path)) continue;
      if (linesOf(value).some((line) => line?.[column.name] !== undefined)) throw forbidden(column);
    }
  }
}

function refuseReadOnly(type: DocumentType, rights: Rights, before: Values, after: Values): void {
  for (const path of changesBetween(type.fields, before, after).flatMap(pathsOf)) {
    const field = type.paths.get(path);
    // A computed column comes back with its line, and is simply worked out again.
    const isComputedColumn = field?.parent !== undefined && isDerived(field);
    if (field && !isComputedColumn && !rights.edit.has(path)) throw forbidden(field);
  }
}

function forbidden(field: Field): Refusal {
  const more = { field: field.path };
  return isDerived(field)
    ? new Refusal('invalid', `${field.label} is filled in automatically.`, more)
    : new Refusal('forbidden', `You may not change ${field.label} here.`, more);
}

/** Pointing at a document would let its values and members flow through the reference. */
async function refuseUnseenTargets(run: Run, before: Document, after: Document): Promise<void> {
  if (run.host.blindSpots) return;
  for (const field of run.typeOf(after).paths.values()) {
    if (field.type !== 'reference') continue;
    for (const id of valuesAdded(field, before, after)) {
      const target = await run.workspace.load(String(id));
      if (target && rightsOn(run.app, run.origin.user, target)) continue;
      throw new Refusal('invalid', `${field.label} ${NO_SUCH_DOCUMENT}.`, { field: field.path });
    }
  }
}

/** Adds to each clash the user who last wrote the value that stayed. */
export async function withAuthors(
  run: Run,
  id: string,
  clashes: readonly Clash[],
): Promise<readonly Clash[]> {
  if (clashes.length === 0) return clashes;
  const history = await run.host.historySince(id, 0);
  return clashes.map((clash) => {
    const entry = history.findLast(({ changes }) =>
      changes.some(({ field, line }) => field === clash.field && line === clash.line),
    );
    return { ...clash, by: entry?.user };
  });
}
