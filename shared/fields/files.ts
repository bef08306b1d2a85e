import * as z from 'zod';
import { filesOf, fileValue, keyOfFile, type FileValue } from '../files/file';
import type { Json } from '../model/document';
import { BadValue, defineFieldType, fieldSchema } from './field-type';

const list = z.array(fileValue);

function distinct(files: readonly FileValue[]): FileValue[] | null {
  const byKey = new Map(files.map((each) => [keyOfFile(each), each]));
  return byKey.size > 0 ? [...byKey.values()] : null;
}

function parseFiles(input: Json): FileValue[] | null {
  const { data } = list.safeParse(input);
  if (!data) throw new BadValue('must be a list of files, each with a hash, name, type and size');
  return distinct(data);
}

function parseImages(input: Json): FileValue[] | null {
  const files = parseFiles(input);
  if (files?.some(({ type }) => !type.startsWith('image/'))) {
    throw new BadValue('takes only images');
  }
  return files;
}

/** What either side added stays and what either removed goes, so files never clash. */
function mergeFiles(base: Json, mine: Json, theirs: Json): Json {
  const keysOf = (value: Json): Set<string> => new Set(filesOf(value).map(keyOfFile));
  const [original, kept] = [keysOf(base), keysOf(mine)];
  const isNew = (each: FileValue): boolean => !original.has(keyOfFile(each));
  return distinct([
    ...filesOf(theirs).filter((each) => isNew(each) || kept.has(keyOfFile(each))),
    ...filesOf(mine).filter(isNew),
  ]);
}

const common = { bounds: 'files', merge: mergeFiles } as const;

export const photo = defineFieldType({
  ...common,
  label: 'Photo',
  schema: fieldSchema('photo', {}),
  parse: parseImages,
});

export const file = defineFieldType({
  ...common,
  label: 'File',
  schema: fieldSchema('file', {}),
  parse: parseFiles,
});

export const signature = defineFieldType({
  ...common,
  label: 'Signature',
  schema: fieldSchema('signature', {}),
  parse: parseImages,
});
