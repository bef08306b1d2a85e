import { posix } from 'node:path';
import type { Limits } from '#shared/model/limits';
import type { Table } from '../table';
import { EPOCHS, readPatterns } from './formats';
import { findMerges, type Merges } from './merges';
import { damaged, Package } from './package';
import { rowsOf, type Book } from './sheet';
import { SharedStrings } from './strings';

export interface Sheet {
  readonly name: string;
  readonly isHidden: boolean;
  readonly table: Table;
}

export interface Workbook {
  readonly sheets: readonly Sheet[];
  close(): void;
}

/** How one part of a package points to another. */
interface Relation {
  readonly id?: string;
  readonly kind: string;
  readonly part: string;
}

const MAX_RELATIONS = 10_000;

export async function openWorkbook(path: string, limits: Limits): Promise<Workbook> {
  const zip = await Package.open(path, limits);
  const strings = new SharedStrings();
  const close = (): void => {
    strings.close();
    zip.zip.close();
  };
  try {
    return { sheets: await sheetsOf(zip, strings), close };
  } catch (error) {
    close();
    throw error;
  }
}

async function sheetsOf(zip: Package, strings: SharedStrings): Promise<Sheet[]> {
  const main = partOf(await relationsOf(zip, ''), 'officeDocument');
  if (!main) throw damaged();
  const relations = await relationsOf(zip, main);
  const unlisted = new Map(
    relations.filter(({ kind }) => kind === 'worksheet').map(({ id, part }) => [id, part]),
  );
  if (new Set(unlisted.values()).size < unlisted.size) throw damaged();

  const listed: (Omit<Sheet, 'table'> & { part: string })[] = [];
  let epoch = EPOCHS[1900];
  await zip.read(main, {
    open(element, { name = '', state = 'visible', date1904, ...others }) {
      if (element === 'workbookPr' && /^(1|true)$/.test(date1904 ?? '')) epoch = EPOCHS[1904];
      if (element !== 'sheet') return;
      const id = Object.entries(others).find(([key]) => key.endsWith(':id'))?.[1];
      const part = unlisted.get(id);
      if (part) listed.push({ name, isHidden: state !== 'visible', part });
      unlisted.delete(id);
    },
  });
  if (listed.length === 0) throw damaged();

  const [shared, styles] = ['sharedStrings', 'styles'].map((kind) => partOf(relations, kind));
  if (shared) await strings.load(zip, shared);
  const book = { zip, strings, epoch, patterns: styles ? await readPatterns(zip, styles) : [] };
  return listed.map(({ part, ...sheet }) => ({ ...sheet, table: tableOf(book, part) }));
}

function tableOf(book: Book, part: string): Table {
  let merges: Merges | undefined;
  return async function* () {
    merges ??= await findMerges(book.zip, part);
    yield* rowsOf(book, part, merges);
  };
}

function partOf(relations: readonly Relation[], wanted: string): string | undefined {
  return relations.find(({ kind }) => kind === wanted)?.part;
}

async function relationsOf(zip: Package, source: string): Promise<Relation[]> {
  const { dir, base } = posix.parse(source);
  const relations: Relation[] = [];
  await zip.read(posix.join(dir, '_rels', `${base}.rels`), {
    open(_name, { Id: id, Type: type, Target: target }) {
      if (!type || !target) return;
      const part = posix.resolve('/', dir, target).slice(1);
      if (relations.push({ id, kind: posix.basename(type), part }) > MAX_RELATIONS) {
        throw damaged();
      }
    },
  });
  return relations;
}
