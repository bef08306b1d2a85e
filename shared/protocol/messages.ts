import * as z from 'zod';
import { answered, commandSchema, values, type Verdict } from '../model/command';
import { deviceReport } from '../model/device';
import type { Document } from '../model/document';
import type { InboxEntry } from '../model/inbox';
import { id } from '../model/name-schemas';
import type { Person, User } from '../model/user';

/** Goes up whenever a device and a server of different builds would misread each other. */
export const PROTOCOL_VERSION = 1;

export const SYNC_PATH = '/sync';

/** The room in which admins edit the draft. It speaks only y-websocket's own messages. */
export const DRAFT_PATH = '/draft';

/** The first WebSocket subprotocol that a device offers. The second is its token. */
export const SUBPROTOCOL = 'docket';

/** Unless told otherwise, y-websocket stops reconnecting after a code from 4400 to 4499. */
export const CLOSE = {
  malformed: 4400,
  signedOut: 4401,
  otherDraft: 4409,
  /** The device speaks a later protocol than the server, or an earlier one. Neither may change. */
  ahead: 4425,
  outdated: 4426,
} as const;

/** How many commands a device sends ahead of their verdicts. */
export const COMMAND_WINDOW = 100;

const seq = z.int().nonnegative();

const hour = z.iso.datetime();

const typeCursor = z.strictObject({
  /** Names one download of the type from the start. What the device has from another must go. */
  round: z.string(),
  /** A hash of all that decides what this user holds of the type. */
  scope: z.string(),
  /** The time for which the type's offline filter, if it has one, was worked out. */
  hour: hour.optional(),
  /** Up to this point the device has nothing, or else what the filter selected at `formerHour`. */
  from: seq,
  formerHour: hour.optional(),
  seq,
  /** The type's offline limit has kept documents off the device in this round. */
  partial: z.literal(true).optional(),
});

const cursor = z.strictObject({
  epoch: z.string(),
  /** The key of the edition, and a hash of the user and the list of people. */
  edition: z.int(),
  people: z.string(),
  /** How far the device has its own verdicts and its user's inbox. */
  personal: seq,
  types: z.record(z.string(), typeCursor),
});

export type TypeCursor = z.output<typeof typeCursor>;

/** What a device holds. The server keeps none of this between connections. */
export type Cursor = z.output<typeof cursor>;

/** A document as a device had it when it learned of a restore. */
const copy = z.object({
  id,
  type: z.string(),
  status: z.string(),
  version: seq,
  createdBy: z.string(),
  createdAt: z.string(),
  updatedAt: z.iso.datetime(),
  statusAt: z.string(),
  fields: values,
});

export const deviceMessage = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('hello'),
    protocol: z.int(),
    device: id,
    /** The device's clock, so that history can say how far off it was. */
    now: z.number(),
    cursor: cursor.optional(),
  }),
  z.strictObject({
    kind: z.literal('command'),
    command: commandSchema,
    /** For one from before a restore: when the version that its user saw was made. */
    seenAt: z.iso.datetime().optional(),
  }),
  // After a restore, one batch at a time. `through` is the device's own mark, and is sent back.
  z.strictObject({
    kind: z.literal('givenBack'),
    commands: z.array(answered).max(COMMAND_WINDOW),
    documents: z.array(copy).max(COMMAND_WINDOW),
    through: seq,
  }),
  z.strictObject({ kind: z.literal('report'), report: deviceReport }),
]);

export type DeviceMessage = z.output<typeof deviceMessage>;
export type Hello = Extract<DeviceMessage, { kind: 'hello' }>;
export type SentCommand = Extract<DeviceMessage, { kind: 'command' }>;
export type GivenBack = Extract<DeviceMessage, { kind: 'givenBack' }>;

/** A masked document that replaces whatever copy the device has. */
export interface Whole {
  readonly document: Document;
  readonly state: Uint8Array;
}

/** One commit's change to a document of which the device has the version before. */
export interface Delta {
  readonly head: Pick<Document, 'id' | 'version' | 'updatedAt' | 'members'> &
    Partial<Pick<Document, 'status' | 'statusAt'>>;
  readonly update: Uint8Array;
}

/** All that the server sends. A device stores each whole or not at all. Empty, it is a heartbeat. */
export interface Frame {
  /** While catching up: where the device stands after this frame. */
  readonly cursor?: Cursor;
  /** Once caught up: every part of the cursor moves to this point. */
  readonly through?: number;
  /** The device is caught up. What it still has from earlier rounds is no longer its to keep. */
  readonly complete?: true;
  readonly user?: User;
  readonly people?: readonly Person[];
  readonly wholes?: readonly Whole[];
  readonly deltas?: readonly Delta[];
  readonly removed?: readonly string[];
  /** A verdict never arrives later than its command's effects, so nothing is predicted twice. */
  readonly verdicts?: readonly Verdict[];
  readonly inbox?: readonly InboxEntry[];
  readonly settled?: readonly string[];
  /** With the first cursor of a new epoch: when the backup was made that the server now has. */
  readonly restoredTo?: string;
  /** All that the device has given back, up to this mark of its own, is on disk. */
  readonly takenBack?: number;
}

export function advance(cursor: Cursor, through: number): Cursor {
  const types = Object.entries(cursor.types).map(([name, type]) => [
    name,
    { ...type, seq: through },
  ]);
  return { ...cursor, personal: through, types: Object.fromEntries(types) };
}
