import ALargeSmall from '@lucide/svelte/icons/a-large-small';
import Calendar from '@lucide/svelte/icons/calendar';
import CalendarClock from '@lucide/svelte/icons/calendar-clock';
import Camera from '@lucide/svelte/icons/camera';
import CircleDot from '@lucide/svelte/icons/circle-dot';
import DecimalsArrowRight from '@lucide/svelte/icons/decimals-arrow-right';
import Hash from '@lucide/svelte/icons/hash';
import Link from '@lucide/svelte/icons/link';
import ListOrdered from '@lucide/svelte/icons/list-ordered';
import MapPin from '@lucide/svelte/icons/map-pin';
import Paperclip from '@lucide/svelte/icons/paperclip';
import ScanBarcode from '@lucide/svelte/icons/scan-barcode';
import Shapes from '@lucide/svelte/icons/shapes';
import Signature from '@lucide/svelte/icons/signature';
import SquareCheck from '@lucide/svelte/icons/square-check';
import Table from '@lucide/svelte/icons/table';
import Text from '@lucide/svelte/icons/text-align-start';
import UserRound from '@lucide/svelte/icons/user-round';
import type * as z from 'zod';
import { textAt } from '#shared/draft/read';
import {
  columnSchemas,
  commonSettings,
  fieldSchemas,
  type TypeName,
} from '#shared/fields/definition';
import type { FieldType } from '#shared/fields/field-type';
import { fieldTypes } from '#shared/fields/registry';
import type { Json } from '#shared/model/document';
import type { Icon } from '../../../ui/icon';

/** A field type as the studio offers it. One without an icon of its own gets a general one. */
export interface Kind extends Pick<FieldType, 'label' | 'bounds'> {
  readonly name: string;
  readonly icon: Icon;
  readonly isColumn: boolean;
  /** Those that not every field has. */
  readonly settings: ReadonlyMap<string, z.ZodType>;
}

const ICONS: Partial<Record<string, Icon>> = {
  text: ALargeSmall,
  longText: Text,
  integer: Hash,
  decimal: DecimalsArrowRight,
  boolean: SquareCheck,
  date: Calendar,
  datetime: CalendarClock,
  choice: CircleDot,
  user: UserRound,
  reference: Link,
  photo: Camera,
  file: Paperclip,
  signature: Signature,
  location: MapPin,
  barcode: ScanBarcode,
  lines: Table,
  sequence: ListOrdered,
};

function ownSettings(name: TypeName): Kind['settings'] {
  const settings = Object.entries(fieldSchemas[name].shape);
  return new Map(settings.filter(([key]) => key !== 'type' && !(key in commonSettings)));
}

export const KINDS: readonly Kind[] = Object.entries(fieldTypes).map(([name, type]) => ({
  ...type,
  name,
  icon: ICONS[name] ?? Shapes,
  isColumn: name in columnSchemas,
  settings: ownSettings(name as TypeName),
}));

export function kindOf(field: Json | undefined): Kind | undefined {
  return KINDS.find(({ name }) => name === textAt(field, 'type'));
}
