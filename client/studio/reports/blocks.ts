import Heading from '@lucide/svelte/icons/heading';
import Images from '@lucide/svelte/icons/images';
import LayoutGrid from '@lucide/svelte/icons/layout-grid';
import SeparatorHorizontal from '@lucide/svelte/icons/separator-horizontal';
import Signature from '@lucide/svelte/icons/signature';
import Stamp from '@lucide/svelte/icons/stamp';
import Table from '@lucide/svelte/icons/table';
import Type from '@lucide/svelte/icons/type';
import type { JsonObject } from '#shared/draft/cells';
import { textAt, textsAt } from '#shared/draft/read';
import type { DocumentType } from '#shared/model/app';
import { printableBy } from '#shared/publish/check-reports';
import { BLOCKS, type Block } from '#shared/reports/template';
import type { Icon } from '../../ui/icon';
import type { SettingOption } from '../controls/setting';

export type Kind = Block['block'];

export const KINDS: Record<Kind, { label: string; icon: Icon }> = {
  heading: { label: 'Heading', icon: Heading },
  text: { label: 'Text', icon: Type },
  fields: { label: 'Fields', icon: LayoutGrid },
  table: { label: 'Table of lines', icon: Table },
  photos: { label: 'Photos', icon: Images },
  signature: { label: 'Signature', icon: Signature },
  logo: { label: 'Logo', icon: Stamp },
  pageBreak: { label: 'Page break', icon: SeparatorHorizontal },
};

/** A draft may hold anything. What is no block passes for a text, whose faults then show. */
export function kindOf(block: JsonObject | undefined): Kind {
  const kind = textAt(block, 'block');
  return Object.hasOwn(KINDS, kind) ? (kind as Kind) : 'text';
}

export function takesField(kind: Kind): boolean {
  return 'field' in BLOCKS[kind].shape;
}

/** Undefined if the type has no field that such a block could print. */
export function blankBlock(type: DocumentType, block: Kind): JsonObject | undefined {
  if (block === 'heading' || block === 'text') return { block, text: `New ${block}` };
  if (!takesField(block)) return { block };
  const [field] = printableBy(type, block);
  return field === undefined ? undefined : { block, field };
}

function labelAt(type: DocumentType, path: string): string {
  const field = type.paths.get(path);
  return field?.label ?? path;
}

/** With `withParent`, a column is named after its lines field too. */
export function pathOptions(
  type: DocumentType,
  paths: string[],
  withParent = false,
): SettingOption[] {
  return paths.map((value) => {
    const parent = withParent ? type.paths.get(value)?.parent : undefined;
    const label = labelAt(type, value);
    return { value, label: parent ? `${labelAt(type, parent)}: ${label}` : label };
  });
}

export function summaryOf(type: DocumentType, block: JsonObject): string {
  const paths = [...textsAt(block, 'fields'), textAt(block, 'field')].filter(Boolean);
  const labels = pathOptions(type, paths, true).map(({ label }) => label);
  return textAt(block, 'text') || labels.join(', ');
}
