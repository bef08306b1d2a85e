import type { AppDefinition } from './app-file';
import type { Document } from './document';

/** What a visitor's link is good for. */
export interface Visit {
  readonly id: string;
  readonly type: string;
  readonly document: string;
  readonly accessGroups: readonly string[];
}

export interface Visitor extends Visit {
  readonly name: string;
  readonly addedBy: string;
  readonly addedAt: string;
  readonly expiresAt: string;
}

/** A visitor that a run adds. Only a hash of the token is stored. */
export interface Invitation extends Visitor {
  readonly token: string;
}

/** All that a visitor's browser gets. */
export interface VisitPage {
  readonly visitor: Pick<Visitor, 'name' | 'expiresAt'>;
  /** One type, with just the fields and actions that are open to the visitor right now. */
  readonly app: AppDefinition;
  readonly document: Document;
}
