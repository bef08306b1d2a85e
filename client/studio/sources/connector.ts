import type { JsonObject } from '#shared/draft/cells';
import { textAt, valueAt } from '#shared/draft/read';
import { own } from '#shared/expressions/values';
import { CONNECTOR_TYPES } from '#shared/model/connectors';
import type { SettingOption } from '../controls/setting';
import { controlsOf, type Control } from '../rules/controls';
import { pairsOf } from '../test/pairs';

type ConnectorType = (typeof CONNECTOR_TYPES)[keyof typeof CONNECTOR_TYPES];

/** The settings that only some ways of paging read. */
const PAGINGS_WITH: Partial<Record<string, readonly string[]>> = {
  next: ['next', 'cursor'],
  parameter: ['cursor', 'page', 'offset'],
  firstPage: ['page'],
};

/** For the settings whose values do not read well as words. */
export const CHOICES: Partial<Record<string, readonly SettingOption[]>> = {
  paging: [
    { value: 'link', label: 'One answer, or a Link header' },
    { value: 'next', label: 'The answer has the next address' },
    { value: 'cursor', label: 'The answer has a cursor' },
    { value: 'page', label: 'By page number' },
    { value: 'offset', label: 'By offset' },
  ],
  dateOrder: [
    { value: 'dmy', label: 'Day, month, year' },
    { value: 'mdy', label: 'Month, day, year' },
    { value: 'ymd', label: 'Year, month, day' },
  ],
  content: [
    { value: 'none', label: 'Do not read the files' },
    { value: 'text', label: 'As text' },
    { value: 'json', label: 'As JSON' },
  ],
};

const SECRET_READ = /SECRET\[\s*["']([^"']+)["']\s*\]/g;

/** Undefined for a kind that this version of Docket does not have. */
export function connectorTypeOf(source: JsonObject | undefined): ConnectorType | undefined {
  return own(CONNECTOR_TYPES, textAt(source, ['connector', 'kind']));
}

/** Those that apply, given the other settings. One that has a value is never hidden. */
export function controlsFor(source: JsonObject | undefined): Control[] {
  const type = connectorTypeOf(source);
  const connector = valueAt(source, 'connector');
  const applies = (key: string): boolean => {
    if (key === 'secret') return textAt(connector, 'url') !== '';
    return PAGINGS_WITH[key]?.includes(textAt(connector, 'paging')) ?? true;
  };
  return (type ? controlsOf(type.schema) : []).filter(
    ({ key }) => key !== 'kind' && (applies(key) || valueAt(connector, key) !== undefined),
  );
}

/** The secrets that a source's connector names, or reads in its templates. */
export function secretsOf(source: JsonObject | undefined): string[] {
  const connector = valueAt(source, 'connector');
  const read = pairsOf(connector).flatMap(({ text }) => [...text.matchAll(SECRET_READ)]);
  const names = [textAt(connector, 'secret'), ...read.map(([, name = '']) => name)];
  return [...new Set(names)].filter(Boolean);
}
