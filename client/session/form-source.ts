import { createContext } from 'svelte';
import type { Preview } from '#shared/engine/preview';
import type { Document, Values } from '#shared/model/document';
import type { Directory } from '../field/format';
import type { Draft, Owed } from '../replica/database';
import type { Subject } from '../replica/drafts';
import type { DeviceFiles } from '../replica/files/device-files';
import type { Request, Sent } from '../replica/send';
import type { ConnectionState } from '../replica/syncer';

export type FormFiles = Pick<DeviceFiles, 'add' | 'keep' | 'find' | 'open' | 'hasArrived'>;

export type Typed = Pick<Draft, 'fields' | 'base'>;

/** All that a form asks of what lies under it: the replica, the studio's preview or a visit. */
export interface FormSource extends Directory {
  readonly connection: ConnectionState;
  readonly owed: ReadonlyMap<string, Owed>;
  /** The form is worked out again whenever this changes. */
  readonly previewKey: unknown;
  preview(subject: Subject): Promise<Preview | undefined>;
  draft(id: string): Typed | undefined;
  setDraft(subject: Subject, fields: Values): Promise<void>;
  prepareDraft(id: string, work: () => Promise<void>): Promise<void>;
  files(): Promise<FormFiles>;
  documents(type: string): readonly Document[];
  holdsAll(type: string): boolean;
  borrow(document: Document): void;
}

/** The source of a form that has buttons. */
export interface Sender extends FormSource {
  send(request: Request): Promise<Sent>;
  discardDraft(id: string): Promise<void>;
}

export interface Live<Source> {
  /** Whatever reads through this runs again when the source changes. */
  readonly current: Source;
  readonly untracked: Source;
}

export const [useFormSource, provideFormSource] = createContext<Live<FormSource>>();
