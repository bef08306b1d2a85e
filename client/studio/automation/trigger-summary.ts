import type { JsonObject } from '#shared/draft/cells';
import { textAt, textsAt } from '#shared/draft/read';
import type { DocumentType } from '#shared/model/app';
import { labelOf } from '#shared/model/names';

export const CHANGES = [
  { value: 'create', label: 'Created' },
  { value: 'update', label: 'Changed' },
  { value: 'delete', label: 'Deleted' },
];

export function triggerSummary(
  trigger: JsonObject | undefined,
  type: DocumentType | undefined,
): string {
  if (trigger?.active === false) return 'Inactive';
  const fields = textsAt(trigger, 'fields').map((name) =>
    labelOf(type?.fields.get(name) ?? { name }),
  );
  const changes = CHANGES.filter(({ value }) => textsAt(trigger, 'on').includes(value)).map(
    ({ value, label }) =>
      value === 'update' && fields.length > 0
        ? `changed in ${fields.join(', ')}`
        : label.toLowerCase(),
  );
  if (changes.length === 0) return 'Never runs';
  const what = changes.reduce((others, change) => `${others} or ${change}`);
  const when = trigger?.vetoable ? `As a document is ${what}` : `After a document is ${what}`;
  return textAt(trigger, 'condition') ? `${when}, if its condition is met` : when;
}
