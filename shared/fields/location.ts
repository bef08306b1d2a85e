import { isRecord, type Json } from '../model/document';
import { BadValue, type FieldType } from './field-type';

export type Place = Readonly<{
  latitude: number;
  longitude: number;
  /** In metres. A place that was typed has none. */
  accuracy: number | null;
}>;

/** Decimal commas are taken only where a space or a semicolon parts the two numbers. */
const SPELLINGS = [
  /^([+-]?\d+(?:\.\d+)?)°? *[,; ] *([+-]?\d+(?:\.\d+)?)°?$/,
  /^([+-]?\d+(?:,\d+)?)°? *(?:[; ]|, ) *([+-]?\d+(?:,\d+)?)°?$/,
];

/** Reads the stored form, or degrees as a person types them. */
export function placeOf(value: Json): Place | undefined {
  if (typeof value !== 'string') return checked(value);
  const text = value.trim().replaceAll('−', '-').replace(/\s+/g, ' ');
  // `52,09` is far more likely half of a place than a whole one.
  if (/^[+-]?\d+,\d+$/.test(text)) return undefined;
  const match = SPELLINGS.map((spelling) => spelling.exec(text)).find(Boolean);
  const [latitude = NaN, longitude = NaN] =
    match?.slice(1).map((it) => Number(it.replace(',', '.'))) ?? [];
  return checked({ latitude, longitude });
}

function checked(value: Json): Place | undefined {
  if (!isRecord(value)) return undefined;
  const { latitude: north, longitude: east, accuracy: radius = null, ...others } = value;
  const [latitude, longitude, accuracy = null] = [north, east, radius].map(asNumber);
  const isPlace =
    isBetween(latitude, -90, 90) &&
    isBetween(longitude, -180, 180) &&
    (accuracy === null || isBetween(accuracy, 0, Number.MAX_VALUE));
  return isPlace && Object.keys(others).length === 0
    ? { latitude, longitude, accuracy }
    : undefined;
}

/** A number with many digits arrives as text. */
function asNumber(value: Json | undefined): Json | undefined {
  return typeof value === 'string' && /^-?\d+\.\d+$/.test(value) ? Number(value) : value;
}

function isBetween(value: Json | undefined, least: number, most: number): value is number {
  return typeof value === 'number' && value >= least && value <= most;
}

export const location: FieldType = {
  label: 'Location',
  parse(input) {
    const found = placeOf(input);
    if (found) return found;
    throw new BadValue('must be a latitude and a longitude in degrees, such as 52.0907, 5.1214');
  },
};
