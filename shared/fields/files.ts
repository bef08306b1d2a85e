import { fileOf, filesOf, keyOfFile, type FileValue } from '../files/file';
import type { Json } from '../model/document';
import { BadValue, type FieldType } from './field-type';

/** What every report can print. The form turns each photo into the first. */
const PRINTABLE = ['image/jpeg', 'image/png'];

function distinct(files: readonly FileValue[]): FileValue[] | null {
  const byKey = new Map(files.map((each) => [keyOfFile(each), each]));
  return byKey.size > 0 ? [...byKey.values()] : null;
}

function parseFiles(input: Json): FileValue[] | null {
  const files = Array.isArray(input) ? input.map(fileOf) : [undefined];
  if (files.every((each) => each !== undefined)) return distinct(files);
  throw new BadValue('must be a list of files, each with a hash, name, type and size');
}

function parseImages(input: Json): FileValue[] | null {
  const files = parseFiles(input);
  if (files?.some(({ type }) => !PRINTABLE.includes(type))) {
    throw new BadValue('takes only JPEG and PNG images');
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

export const photo: FieldType = {
  ...common,
  label: 'Photo',
  parse: parseImages,
};

export const file: FieldType = {
  ...common,
  label: 'File',
  parse: parseFiles,
};

export const signature: FieldType = {
  ...common,
  label: 'Signature',
  parse: parseImages,
};
