import * as z from 'zod';
import { MESSAGE_STATES, type FiledMessage } from '#shared/model/messages';
import type { User } from '#shared/model/user';

export const messageAnswer = z
  .looseObject({
    channel: z.string(),
    state: z.enum(MESSAGE_STATES),
    at: z.iso.datetime(),
    sentAt: z.iso.datetime().nullable(),
  })
  .meta({ id: 'Message', description: 'Admins also get its recipients, subject and text.' });

export type ShownMessage = z.output<typeof messageAnswer>;

/** Whom a message went to and what it said may come from fields that the reader cannot see (G6). */
export function messageFor({ admin }: User, { content, ...filed }: FiledMessage): ShownMessage {
  const { channel, state, at, sentAt } = filed;
  return admin ? { ...filed, ...content } : { channel, state, at, sentAt };
}
