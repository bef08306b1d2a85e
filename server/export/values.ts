import Big from 'big.js';
import { LRUCache } from 'lru-cache';
import { rightsOn } from '#shared/access/rights';
import type { Field } from '#shared/fields/field';
import { placeOf } from '#shared/fields/location';
import { filesOf } from '#shared/files/file';
import { holdsFiles } from '#shared/files/held';
import { typeNamed } from '#shared/model/app';
import type { Json } from '#shared/model/document';
import { Refusal } from '#shared/model/problem';
import { readChoice } from '../import/cells';
import { namingFields, type Finder } from '../import/finder';
import { tidy } from '../import/table';
import type { Value } from './sheet';

/** Writes a value as a person would, wherever an import reads that back as the same. */
export function valueOf(field: Field, stored: Json | undefined): Value {
  if (stored === null || stored === undefined) return '';
  if (holdsFiles(field)) {
    return filesOf(stored)
      .map(({ name }) => name)
      .join(', ');
  }
  const text = String(stored);
  switch (field.type) {
    case 'integer':
    case 'sequence':
      return { kind: 'number', text, scale: 0 };
    case 'decimal':
      return { kind: 'number', text, scale: field.scale };
    case 'boolean':
    case 'date':
    case 'datetime':
      return { kind: field.type, text };
    case 'choice': {
      const label = field.options.find(({ name }) => name === text)?.label;
      return label && readChoice(field.options, tidy(label)) === text ? label : text;
    }
    case 'location':
      return placeText(stored);
    default:
      return text;
  }
}

function placeText(stored: Json): string {
  const place = placeOf(stored);
  if (!place) return '';
  const plain = (number: number): string => new Big(number).toFixed();
  const degrees = `${plain(place.latitude)}, ${plain(place.longitude)}`;
  return place.accuracy === null ? degrees : `${degrees} ±${plain(place.accuracy)} m`;
}

/** Calls referenced documents by a key that the user may see (G6), and failing that by id. */
export class Names {
  readonly #known = new LRUCache<string, string>({
    maxSize: 1_000_000,
    sizeCalculation: (name, id) => name.length + id.length,
  });

  async of(id: string, to: string, finder: Finder): Promise<string> {
    const name = this.#known.get(id) ?? (await nameOf(id, to, finder));
    this.#known.set(id, name);
    return name;
  }
}

async function nameOf(id: string, to: string, finder: Finder): Promise<string> {
  const { app } = finder.config;
  const type = typeNamed(app, to);
  const target = await finder.withId(type, id);
  const view = target && rightsOn(app, finder.user, target)?.view;
  for (const field of namingFields(type)) {
    const value = view?.has(field.name) ? target?.fields[field.name] : undefined;
    const prefix = field.type === 'sequence' ? (field.prefix ?? '') : '';
    const name = value === null || value === undefined ? '' : tidy(prefix + String(value));
    if (name !== '' && (await leadsTo(name, to, finder)) === id) return name;
  }
  return id;
}

function leadsTo(name: string, to: string, finder: Finder): Promise<string | undefined> {
  return finder.reference('', to, name).catch((error) => {
    if (error instanceof Refusal) return undefined;
    throw error;
  });
}
