import * as z from 'zod';
import { commandSchema } from './command';
import { id } from './name-schemas';

/** A form that was never saved, as the command that would have saved it. */
export const rescuedDraft = commandSchema
  .pick({ type: true, document: true, fields: true, base: true, seenVersion: true, title: true })
  .extend({ kind: z.enum(['create', 'edit']) });

export type RescuedDraft = z.output<typeof rescuedDraft>;

/** All of one user's work on one device that the server does not have. */
export const unsentWork = z.strictObject({
  format: z.literal(1),
  username: z.string(),
  device: id,
  savedAt: z.string(),
  commands: z.array(commandSchema),
  drafts: z.array(rescuedDraft),
});

export type UnsentWork = z.output<typeof unsentWork>;

/** `known` is work that the server already had, from the device or from an earlier loading. */
export const rescueAnswer = z.object({ fate: z.enum(['applied', 'inbox', 'known']) });

export type Fate = z.output<typeof rescueAnswer>['fate'];
