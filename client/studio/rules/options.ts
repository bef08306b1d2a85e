import type { JsonObject } from '#shared/draft/cells';
import { textAt } from '#shared/draft/read';
import { isDerived } from '#shared/fields/field';
import type { App, DocumentType } from '#shared/model/app';
import { labelOf } from '#shared/model/names';
import { reportsOf } from '#shared/reports/catalogue';
import { translate } from '../../language/translate.svelte';
import type { SettingOption } from '../controls/setting';
import type { Control } from './controls';

type Named = string | { name: string; label?: string };

export function optionsOf(things: Iterable<Named> = []): SettingOption[] {
  return [...things]
    .map((it) => (typeof it === 'string' ? { name: it } : it))
    .map((it) => ({ value: it.name, label: labelOf(it) }));
}

function settable(type: DocumentType | undefined): Named[] {
  return [...(type?.fields.values() ?? [])].filter((field) => !isDerived(field));
}

/**
 * The names that a setting may hold, or for a record its keys. Undefined where any text will do.
 * `own` is the type of the running document.
 */
export function optionsFor(
  { kind, key, choices }: Control,
  rule: JsonObject,
  app: App,
  own: DocumentType | undefined,
): SettingOption[] | undefined {
  const target = app.types.get(textAt(rule, 'type'));
  switch (kind) {
    case 'select':
      return choices.map((value) => ({
        value,
        label: translate(value.charAt(0).toUpperCase() + value.slice(1)),
      }));
    case 'type':
      return optionsOf(app.types.values());
    case 'process':
      return optionsOf(app.processes.values());
    case 'source':
      return optionsOf(app.sources.values());
    case 'namedRule':
      return optionsOf(app.namedRules.values());
    case 'scriptName':
      return optionsOf(app.scripts.values());
    case 'emailTemplate':
      return optionsOf(app.definition.emailTemplates);
    case 'connection':
      return optionsOf(app.definition.connections);
    case 'report':
      return own && optionsOf(reportsOf(own));
    case 'userGroup':
      return optionsOf(app.definition.userGroups);
    case 'accessGroups':
      return optionsOf(own?.accessGroups.values());
    case 'field':
      return own && optionsOf(settable(own));
    case 'assignments':
      return optionsOf(settable(target));
  }
  // These have no role, because their rules check them.
  const called =
    app.processes.get(textAt(rule, 'process')) ??
    app.sources.get(textAt(rule, 'source')) ??
    app.scripts.get(textAt(rule, 'script'));
  const actions = [...((target ?? own)?.actions.values() ?? [])];
  if (key === 'parameters') return optionsOf(called?.parameters);
  if (key === 'action') return optionsOf(actions.filter((it) => it.kind === 'user'));
  return key === 'key' && target ? optionsOf(settable(target)) : undefined;
}
