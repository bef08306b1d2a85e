import * as z from 'zod';
import { fileValue } from '../files/schemas';
import { label, name } from '../model/name-schemas';
import { condition, template } from '../model/settings';

const paths = z.array(z.string()).default([]);
const perRow = z.int().min(1).max(4);

function block<Kind extends string, Shape extends z.ZodRawShape>(
  kind: Kind,
  settings: Shape,
): z.ZodObject<
  Shape & { block: z.ZodLiteral<Kind>; when: z.ZodOptional<typeof condition> },
  z.core.$strict
> {
  const when = condition.optional().describe('The block is left out unless this is true.');
  return z.strictObject({ ...settings, block: z.literal(kind), when });
}

export const BLOCKS = {
  heading: block('heading', {
    text: template.describe('Left out if nothing is printed under it.'),
  }),
  text: block('text', { text: template }),
  fields: block('fields', {
    fields: paths,
    perRow: perRow.default(3),
    showEmpty: z.boolean().default(false).describe('Prints a dash for a field with no value.'),
  }),
  table: block('table', {
    field: z.string(),
    /** These two hold paths, such as `items.price`. With no columns named, all are printed. */
    columns: paths,
    totals: paths,
    totalLabel: label.optional(),
  }),
  photos: block('photos', { field: z.string(), perRow: perRow.default(3) }),
  signature: block('signature', {
    field: z.string(),
    caption: template.optional().describe("Stands under the line, in place of the field's label."),
  }),
  logo: block('logo', {}),
  pageBreak: block('pageBreak', {}),
};

const { heading, ...otherBlocks } = BLOCKS;
const anyBlock = z.discriminatedUnion('block', [heading, ...Object.values(otherBlocks)]);

export const reportTemplate = z.strictObject({
  name,
  label: label.optional(),
  title: template
    .optional()
    .describe("Heads the first page and names the file. The document's own, if empty."),
  subtitle: template.optional().describe('Stands under the title.'),
  header: template
    .optional()
    .describe('At the top of each page after the first. The title, if empty.'),
  footer: template.optional().describe("At the foot of each page. The app's label, if empty."),
  pageSize: z.enum(['A4', 'A5', 'A3', 'letter', 'legal']).default('A4'),
  landscape: z.boolean().default(false),
  pageNumbers: z.boolean().default(true),
  blocks: z.array(anyBlock).default([]),
});

function isLocale(tag: string): boolean {
  try {
    return Intl.DateTimeFormat.supportedLocalesOf(tag).length > 0;
  } catch {
    return false;
  }
}

/** What all of an app's reports share. */
export const reportStyle = z.strictObject({
  locale: z.string().refine(isLocale, 'Expected a language tag, such as en-GB or pl').default('en'),
  color: z
    .string()
    .regex(/^#[0-9a-f]{6}$/i, 'Expected a colour, such as #0d5652')
    .default('#0d5652'),
  logo: fileValue.optional(),
  /** Tried in order, for each character that the built-in font lacks. */
  fonts: z.array(fileValue).max(8).default([]),
});

export type ReportTemplate = z.output<typeof reportTemplate>;
export type ReportStyle = z.output<typeof reportStyle>;
export type Block = z.output<typeof anyBlock>;
export type BlockOf<Kind extends Block['block']> = Extract<Block, { block: Kind }>;
