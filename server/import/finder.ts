import { guardFor } from '#shared/access/guard';
import { rightsOn } from '#shared/access/rights';
import type { Field } from '#shared/fields/field';
import { equals } from '#shared/filters/filter';
import { typeNamed, type DocumentType } from '#shared/model/app';
import type { Document, Json } from '#shared/model/document';
import { Refusal } from '#shared/model/problem';
import type { User } from '#shared/model/user';
import { Attempts } from '../commit/attempts';
import type { Config } from '../commit/config';
import { View } from '../commit/view';
import type { Core } from '../core';
import { indexField } from '../store/indexes';
import { ID } from './headings';
import { decorationOf } from './notation';
import { readNumber } from './numbers';
import { quoted } from './table';

/** The fields by which a person would name a document of this type, the surest first. */
export function namingFields(type: DocumentType): Field[] {
  const fields = [...type.fields.values()].filter(
    (field) => field.type !== 'reference' && (field.kind === 'text' || field.kind === 'integer'),
  );
  const unique = fields.filter((field) => field.unique || field.type === 'sequence');
  const titles = fields.filter((field) => type.definition.title.includes(field.name));
  return [...new Set([...unique, ...titles])];
}

/** Without these indexes each row would search every document, for its key and its references. */
export async function indexLookups(
  { committer }: Core,
  fields: readonly Field[],
  key?: Field,
): Promise<void> {
  const { types } = committer.config.app;
  const targets = fields.flatMap((it) => (it.type === 'reference' ? (types.get(it.to) ?? []) : []));
  const sought = [...targets.flatMap(namingFields), ...(key && key.name !== ID ? [key] : [])];
  if (sought.length === 0) return;
  await committer.write(async ({ sql }) => {
    for (const { name, kind } of sought) await indexField(sql, { field: name, kind });
  });
}

/** For reading only. It counts as locked, so that rules give up before any call or script. */
export function glance({ database, committer }: Core): View {
  return new View(database.reader, committer.config, committer.head.seq, new Attempts(), true);
}

/** Finds the documents that rows speak of, among those that the importing user may see (G6). */
export class Finder {
  readonly config: Config;

  static of(view: View, username: string): Finder {
    const user = view.config.users.get(username);
    if (user?.active) return new Finder(view, user);
    throw new Refusal('unauthorized', 'This account is no longer active.');
  }

  private constructor(
    readonly view: View,
    readonly user: User,
  ) {
    this.config = view.config;
  }

  /** Two at most, which is enough to tell one from several. */
  async holders(type: DocumentType, field: Field, value: Json): Promise<Document[]> {
    const guard = guardFor(this.config.app, type, this.user);
    const filter = guard.filter(equals({ field: field.name, kind: field.kind }, value));
    return this.view.query({ type: type.name, filter, sorts: [], limit: 2 });
  }

  async withId(type: DocumentType, id: string): Promise<Document | undefined> {
    const document = await this.view.document(id);
    const isSeen = document?.type === type.name && rightsOn(this.config.app, this.user, document);
    return isSeen ? document : undefined;
  }

  async reference(heading: string, to: string, text: string): Promise<string> {
    const type = typeNamed(this.config.app, to);
    if (await this.withId(type, text)) return text;

    const noun = type.label.toLowerCase();
    for (const field of namingFields(type)) {
      const value = field.kind === 'text' ? text : readNumber(text, 'point', decorationOf(field));
      if (value === undefined) continue;
      const key = field.kind === 'text' ? value : Number(value);
      const [only, other] = await this.holders(type, field, key);
      if (other) {
        const message = `${heading}: more than one ${noun} is called ${quoted(text)}. Write its id or a unique value.`;
        throw new Refusal('invalid', message);
      }
      if (only) return only.id;
    }
    throw new Refusal('invalid', `${heading}: you can see no ${noun} called ${quoted(text)}.`);
  }
}
