import { compileField, type Field } from '#shared/fields/field';
import { loosely } from '#shared/filters/keys';
import { byWidth, type HeaderScore } from './table';

/** The column for the id of a document, or as `items._id` of a line. */
export const ID = '_id';
/** Where an export puts the status if a field is labelled so. */
export const STATUS = '_status';

export function idField(parent?: string): Field {
  return compileField({ type: 'text', name: ID, label: parent ? 'Line id' : 'Id' }, parent);
}

/** The columns that a sheet of these fields can have, and the headings by which they are known. */
export class Headings {
  /** In the order of an export: the document's own, and then those of each list of lines. */
  readonly fields: readonly Field[];
  readonly #parents: ReadonlyMap<string, Field>;
  readonly #spellings = new Map<string, Field[]>();

  constructor(own: readonly Field[]) {
    this.#parents = new Map(own.filter((it) => it.columns).map((it) => [it.name, it]));
    const ofLines = own.flatMap(({ name, columns }) =>
      columns ? [...columns.values(), idField(name)] : [],
    );
    this.fields = [...own.filter((field) => !field.columns), ...ofLines];
    // Another system's "ID" is not Docket's, so that one must be spelled exactly.
    for (const field of this.fields.filter(({ name }) => name !== ID)) {
      const spellings = new Set([field.path, this.labelOf(field)].map(loosely));
      for (const it of spellings) this.#spellings.set(it, [...this.#loose(it), field]);
    }
  }

  labelOf({ label, parent = '' }: Field): string {
    const lines = this.#parents.get(parent);
    return lines ? `${lines.label}: ${label}` : label;
  }

  /** An exact spelling goes before a loose one. */
  find(text: string): Field[] {
    const exact = this.fields.find(({ path }) => path === text);
    if (exact) return [exact];
    if (text === ID || text === STATUS) return [];
    const near = this.#loose(loosely(text));
    const labelled = near.filter((field) => this.labelOf(field) === text);
    return labelled.length > 0 || loosely(text) === '' ? labelled : near;
  }

  /** Its label, unless an import would take that for something else. */
  headingOf(field: Field): string {
    const label = this.labelOf(field);
    const [only, other] = this.find(label.trim());
    return only === field && !other ? label : field.path;
  }

  readonly scoreOf: HeaderScore = (cells) =>
    new Set(cells.flatMap((cell) => (cell ? this.find(cell).slice(0, 1) : []))).size ||
    byWidth(cells);

  #loose(spelling: string): Field[] {
    return this.#spellings.get(spelling) ?? [];
  }
}
