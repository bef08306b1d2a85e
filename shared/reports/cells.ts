import type { Field } from '../fields/field';
import { placeOf } from '../fields/location';
import { filesOf } from '../files/file';
import { holdsFiles } from '../files/held';
import { typeNamed } from '../model/app';
import type { Document, Json } from '../model/document';
import { titleFields } from '../model/titles';
import type { Cell } from './layout';
import type { Find, Source } from './reading';
import { wordsFor, type Words } from './words';

/** Titles may be made of references, and references may run in a circle. */
const MAX_REFERENCES_FOLLOWED = 2;

/** Writes values in the report's language and time zone, whatever those of the machine are. */
export class Cells {
  readonly words: Words;
  readonly #dates: Intl.DateTimeFormat;
  readonly #moments: Intl.DateTimeFormat;
  readonly #clock: Intl.DateTimeFormat;
  readonly #numbers = new Map<number, Intl.NumberFormat>();

  constructor(
    readonly source: Source,
    readonly locale: string,
    readonly find: Find,
  ) {
    this.words = wordsFor(locale);
    const timeZone = source.timezone;
    const day = { day: 'numeric', month: 'short', year: 'numeric' } as const;
    const time = { hour: 'numeric', minute: '2-digit', timeZoneName: 'short' } as const;
    this.#dates = new Intl.DateTimeFormat(locale, { ...day, timeZone: 'UTC' });
    this.#moments = new Intl.DateTimeFormat(locale, { ...day, ...time, timeZone });
    // Swedish writes a time as ISO does.
    this.#clock = new Intl.DateTimeFormat('sv', {
      dateStyle: 'short',
      timeStyle: 'short',
      timeZone,
    });
  }

  of(field: Field, value: Json | undefined, depth = 0): Cell {
    if (value === null || value === undefined) return { text: '' };
    const text = String(value);
    switch (field.type) {
      case 'integer':
        return this.#number(text, 0);
      case 'decimal':
        return this.#number(text, field.scale, field.unit);
      case 'date':
        return { text: this.#dates.format(new Date(text)), time: text };
      case 'datetime': {
        const moment = new Date(text);
        const time = this.#clock.format(moment).replace(' ', 'T');
        return { text: this.#moments.format(moment), time };
      }
      default:
        return { text: this.#text(field, value, depth) };
    }
  }

  titleOf(document: Document, depth = 0): string {
    return titleFields(typeNamed(this.source.app, document.type))
      .map((field) => this.of(field, document.fields[field.name], depth).text)
      .filter(Boolean)
      .join(' · ');
  }

  #text(field: Field, value: Json, depth: number): string {
    if (holdsFiles(field)) {
      const names = filesOf(value).map(({ name }) => name);
      return names.join('\n');
    }
    const text = String(value);
    switch (field.type) {
      case 'boolean':
        return value ? this.words.yes : this.words.no;
      case 'choice':
        return field.options.find(({ name }) => name === value)?.label ?? text;
      case 'sequence':
        return `${field.prefix ?? ''}${text}`;
      case 'user':
        return this.source.person(text)?.displayName ?? text;
      case 'location':
        return coordinatesOf(value);
      case 'reference': {
        const target = depth < MAX_REFERENCES_FOLLOWED ? this.find(text) : undefined;
        return target ? this.titleOf(target.document, depth + 1) : '';
      }
      default:
        return field.columns ? '' : text;
    }
  }

  #number(digits: string, scale: number, unit?: string): Cell {
    let format = this.#numbers.get(scale);
    if (!format) {
      // A whole number of four digits may well be a year.
      const useGrouping = scale === 0 ? 'min2' : 'auto';
      const fraction = { minimumFractionDigits: scale, maximumFractionDigits: 20 };
      format = new Intl.NumberFormat(this.locale, { ...fraction, useGrouping });
      this.#numbers.set(scale, format);
    }
    // Given as text, a number keeps all of its digits.
    const text = format.format(digits as `${number}`);
    return { text: unit ? `${text}\u00a0${unit}` : text, number: { digits, scale, unit } };
  }
}

function coordinatesOf(value: Json): string {
  const place = placeOf(value);
  if (!place) return '';
  const accuracy = place.accuracy === null ? '' : ` (±${Math.ceil(place.accuracy)}\u00a0m)`;
  return `${place.latitude.toFixed(5)}, ${place.longitude.toFixed(5)}${accuracy}`;
}
