import * as z from 'zod';
import type { Json, Values } from './document';
import { id } from './name-schemas';
import type { Problem } from './problem';

/** Field types check each value, and know better than a schema what to say about it. */
export const values = z.record(z.string(), z.unknown()) as z.ZodType<Values, Values>;

/** Even refused values are kept and shown to others, who take each entry of a list for a line. */
const edited = values.refine(
  (given) => Object.values(given).every((value) => !Array.isArray(value) || !value.includes(null)),
  'A list may not hold null',
);

export const answers = z.record(z.string(), z.boolean());

export const commandSchema = z.strictObject({
  /** Leaves room for the ids that derive from it. */
  id: id.max(48),
  kind: z.enum(['create', 'edit', 'delete', 'act', 'comment', 'discard']),
  type: z.string(),
  document: id,
  action: z.string().optional(),
  comment: z.string().optional(),
  /** The new value of each field that the user touched. */
  fields: edited.optional(),
  /** The value that each of those had when the user started on it. */
  base: edited.optional(),
  /** The last confirmed version that the user saw. */
  seenVersion: z.int().nonnegative().optional(),
  answers: answers.optional(),
  deviceTime: z.string().max(40).optional(),
  /** Unsent commands that this one was predicted on. It waits unless they were applied. */
  after: z.array(id).optional(),
  /** The inbox entry that this command settles. A `discard` does only that. */
  supersedes: id.optional(),
  /** What the sender called the document, in case a refusal outlives their sight of it. */
  title: z.string().max(200).optional(),
});

/** What a user asked for. */
export type Command = Readonly<z.output<typeof commandSchema>>;

/** Something that a rule wants the user to see. */
export type Message =
  | { readonly kind: 'notification'; readonly level: MessageLevel; readonly message: string }
  | { readonly kind: 'url'; readonly url: string }
  | ReportMessage;

/** Asks the device for a PDF. With no `report`, it is of the type's first. */
export type ReportMessage = Readonly<{
  kind: 'report';
  type: string;
  document: string;
  report?: string;
}>;

export type MessageLevel = 'info' | 'success' | 'warning' | 'error';

/** One value that two people changed in different ways. The server's, `theirs`, stayed. */
export interface Clash {
  readonly field: string;
  readonly line?: string;
  /** Left out where one side removed the line that the other edited: its value is then null. */
  readonly column?: string;
  readonly mine: Json;
  readonly theirs: Json;
  /** Who wrote `theirs`. */
  readonly by?: string;
}

/** The server's last word on a command. */
export interface Verdict {
  readonly command: string;
  readonly document: string;
  readonly state: 'applied' | 'refused' | 'failed';
  readonly problem?: Problem;
  readonly messages: readonly Message[];
  /** For a device: what only the server can read, and needs to run the command again (G11). */
  readonly stamp?: string;
}

export const answered = z.strictObject({ command: commandSchema, stamp: z.string() });

/** A command that has had its verdict, as a device keeps it in case the server is restored. */
export type Answered = Readonly<z.output<typeof answered>>;
