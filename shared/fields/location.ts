import * as z from 'zod';
import type { Json } from '../model/document';
import { BadValue, defineFieldType, fieldSchema } from './field-type';

const place = z.strictObject({
  latitude: z.number().min(-90).max(90),
  longitude: z.number().min(-180).max(180),
  /** In metres. A place that was typed has none. */
  accuracy: z.number().nonnegative().nullable().default(null),
});

export type Place = z.output<typeof place>;

/** Decimal commas are taken only where a space or a semicolon parts the two numbers. */
const SPELLINGS = [
  /^([+-]?\d+(?:\.\d+)?)°? *[,; ] *([+-]?\d+(?:\.\d+)?)°?$/,
  /^([+-]?\d+(?:,\d+)?)°? *(?:[; ]|, ) *([+-]?\d+(?:,\d+)?)°?$/,
];

/** Reads the stored form, or degrees as a person types them. */
export function placeOf(value: Json): Place | undefined {
  if (typeof value !== 'string') return place.safeParse(value).data;
  const text = value.trim().replaceAll('−', '-').replace(/\s+/g, ' ');
  // `52,09` is far more likely half of a place than a whole one.
  if (/^[+-]?\d+,\d+$/.test(text)) return undefined;
  const match = SPELLINGS.map((spelling) => spelling.exec(text)).find(Boolean);
  const [latitude, longitude] = match?.slice(1).map((it) => Number(it.replace(',', '.'))) ?? [];
  return place.safeParse({ latitude, longitude }).data;
}

export const location = defineFieldType({
  label: 'Location',
  schema: fieldSchema('location', {}),
  parse(input) {
    const found = placeOf(input);
    if (found) return found;
    throw new BadValue('must be a latitude and a longitude in degrees, such as 52.0907, 5.1214');
  },
});
