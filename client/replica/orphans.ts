import type { Rights } from '#shared/access/rights';
import type { FieldEdits } from '#shared/engine/settle';
import type { Field } from '#shared/fields/field';
import { columnsChanged, linesById, pick } from '#shared/model/change';
import { linesOf, type Json } from '#shared/model/document';
import type { Device } from './device';
import type { Subject } from './drafts';
import { loadEngine } from './engine';

export interface Split {
  readonly edits: FieldEdits;
  readonly orphans?: FieldEdits;
}

/**
 * A field may have been removed, or become read-only, since it was typed into. Such values must
 * neither block the rest nor vanish: they go separately, and come back in the inbox (G1).
 */
export async function splitOrphans(
  { mirror, prediction }: Device,
  subject: Subject,
  { fields, base }: FieldEdits,
): Promise<Split> {
  const { preview, keepPaths } = await loadEngine();
  const type = mirror.app.types.get(subject.type);
  const form =
    type && (await preview({ ...subject, fields, base }, mirror.user, prediction.host()));
  if (!type || !form || form.rights.view.size === 0) return { edits: { fields, base } };

  const travels = (field: Field): boolean => maySend(form.rights, field, subject);
  const edits = { fields: keepPaths(type, fields, travels), base: keepPaths(type, base, travels) };
  const lost = Object.keys(fields).filter(
    (name) => !(name in edits.fields) || losesColumn(base[name], fields[name], edits.fields[name]),
  );
  if (lost.length === 0) return { edits };
  return { edits, orphans: { fields: pick(fields, lost), base: pick(base, lost) } };
}

/** Lines travel whole, so a column that is only read goes along unchanged. */
function maySend({ view, edit }: Rights, field: Field, { isNew }: Subject): boolean {
  if (field.parent ?? isNew) return view.has(field.path);
  return [field, ...(field.columns?.values() ?? [])].some(({ path }) => edit.has(path));
}

function losesColumn(base?: Json, typed?: Json, kept?: Json): boolean {
  const [before, after] = [linesById(linesOf(base)), linesById(linesOf(kept))];
  return linesOf(typed).some((line) =>
    columnsChanged(before.get(line._id) ?? {}, line).some(
      (column) => after.get(line._id)?.[column] === undefined,
    ),
  );
}
