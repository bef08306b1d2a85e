import { rightsOn, type Rights } from '../access/rights';
import type { Field } from '../fields/field';
import { mergeValues } from '../fields/merge';
import { parseValue } from '../fields/parse';
import { typeNamed } from '../model/app';
import type { Command } from '../model/command';
import { linesOf, type Document, type Values } from '../model/document';
import { Refusal, type Problem } from '../model/problem';
import type { User } from '../model/user';
import { assess, placeKey, type Assessment } from './assess';
import type { Host } from './host';
import { offersOn, type ActionOffer } from './offers';
import { Run } from './run';
import { newDocument, rightsOnNew, stage, withValues } from './save';

/** All that a form needs to show a document with edits that have not been sent. */
export interface Preview extends Assessment {
  /** With the edits that could be read, defaults and computed fields. */
  readonly document: Document;
  readonly rights: Rights;
  /** The actions that start from the document's status. */
  readonly offers: readonly ActionOffer[];
}

export type Edits = Pick<Command, 'type' | 'document' | 'fields' | 'base'> & { isNew: boolean };

/** Undefined if there is no such document for this user. Half-typed values become problems. */
export async function preview(edits: Edits, user: User, host: Host): Promise<Preview | undefined> {
  const run = new Run(host, { id: edits.document, user });
  const type = typeNamed(host.app, edits.type);
  const current = edits.isNew
    ? newDocument(run, type, edits.document, user.username)
    : await run.workspace.load(edits.document);
  if (!current) return undefined;

  const unreadable: Problem[] = [];
  const mine = parseLeniently(run, type.fields, edits.fields ?? {}, unreadable);
  const merged = mergeValues(type.fields, { base: edits.base ?? {}, mine, theirs: current.fields });
  const edited = withValues(current, merged.values);
  const rights = edits.isNew ? await rightsOnNew(run, edited) : rightsOn(host.app, user, current);
  if (!rights) return undefined;

  const document = await stage(run, edited);
  const assessment = await assess(run, document);
  const keyOf = ({ field = '', line }: Problem): string => placeKey(field, line);
  const taken = new Set(unreadable.map(keyOf));
  const problems = [...unreadable, ...assessment.problems.filter((it) => !taken.has(keyOf(it)))];

  const offers = edits.isNew ? [] : await offersOn(run, { document, rights });
  return { ...assessment, problems, document, rights, offers };
}

function parseLeniently(
  run: Run,
  fields: ReadonlyMap<string, Field>,
  input: Readonly<Values>,
  problems: Problem[],
  line?: string,
): Values {
  const values: Values = {};
  for (const [name, value] of Object.entries(input)) {
    const field = fields.get(name);
    if (!field) continue;
    const { columns } = field;
    try {
      values[name] = columns
        ? linesOf(value).map(({ _id, ...row }) => ({
            _id,
            ...parseLeniently(run, columns, row, problems, _id),
          }))
        : parseValue(field, value, run);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problems.push({ ...error.problem, line });
    }
  }
  return values;
}
