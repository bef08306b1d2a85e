import { compileExpression } from '../expressions/compile';
import { ExpressionError } from '../expressions/errors';
import type { Scope } from '../expressions/scope';
import type { Value } from '../expressions/values';
import type { Parsing } from '../fields/parse';
import { typeNamed, type App, type DocumentType } from '../model/app';
import type { Message } from '../model/command';
import type { Document } from '../model/document';
import { Refusal } from '../model/problem';
import type { Lineage } from '../model/task';
import type { User } from '../model/user';
import { Unknowable, type Host, type ServerSide } from './host';
import { Secrets } from './secrets';
import { Trace } from './trace';
import { weightOf } from './weight';
import { Workspace } from './workspace';

/** Who asks for a run, and what they have answered. */
export interface Origin {
  /** New ids derive from this one, so that a prediction and the server's run agree on them. */
  readonly id: string;
  readonly user: User;
  readonly device?: string;
  readonly answers?: Readonly<Record<string, boolean>>;
  /** The last confirmed version of a document that the user saw, if they say. */
  readonly seen?: { readonly document: string; readonly version: number | undefined };
  /** These two are handed down by the run that queued this one. */
  readonly lineage?: Lineage;
  readonly secrets?: readonly string[];
}

/** The roots that differ from one evaluation to the next. */
export type Roots = Partial<Omit<Scope, 'types' | 'now'>>;

/** Not an Error: it is thrown for every first `REF`, and a stack trace would be wasted. */
class NotLoaded {
  constructor(readonly id: string) {}
}

/** The state of one execution: its buffer, its messages and its count of steps. */
export class Run implements Parsing {
  readonly app: App;
  readonly workspace: Workspace;
  readonly messages: Message[] = [];
  /** The documents whose triggers are running. A change to one of them joins that save. */
  readonly saving = new Set<string>();
  /** For each document, the tree that saved it last. Its queued triggers go on from there. */
  readonly savedBy = new Map<string, { readonly user: User; readonly lineage: Lineage }>();
  readonly secrets: Secrets;
  readonly trace: Trace | undefined;
  /** Whether the run has done something that no rollback undoes. */
  hasReachedOut = false;
  readonly #effects = new Map<string, number>();
  #steps = 0;
  #messageBytes = 0;
  #ids = 0;

  constructor(
    readonly host: Host,
    readonly origin: Origin,
  ) {
    this.app = host.app;
    this.workspace = new Workspace(host);
    this.secrets = host.server?.secrets ?? new Secrets(origin.secrets);
    const stopwatch = host.server?.stopwatch;
    this.trace = stopwatch && new Trace(this.secrets, stopwatch);
  }

  get server(): ServerSide {
    if (!this.host.server) throw new Unknowable();
    return this.host.server;
  }

  runAs(username: string | undefined): User | undefined {
    if (username === undefined) return undefined;
    const user = this.server.user(username);
    if (user?.active) return user;
    throw new Refusal(
      'failed',
      `The rules are to run as "${username}", who is not an active user.`,
    );
  }

  /** By the rule's own text and not its position, so that a publication in between moves nothing. */
  effectKey(site: unknown): string {
    const text = JSON.stringify(site);
    const iteration = (this.#effects.get(text) ?? 0) + 1;
    this.#effects.set(text, iteration);
    return `${iteration} ${text}`;
  }

  get timezone(): string {
    return this.app.timezone;
  }

  get limits(): Host['limits'] {
    return this.host.limits;
  }

  typeOf(document: Document): DocumentType {
    return typeNamed(this.app, document.type);
  }

  newDocumentId(): string {
    return `${this.origin.id}-${this.#nextSuffix()}`;
  }

  newLineId(): string {
    return `l${this.origin.id.slice(-8)}${this.#nextSuffix()}`;
  }

  /** Padded, so that ids sort in order of creation. */
  #nextSuffix(): string {
    this.#ids += 1;
    return this.#ids.toString(36).padStart(4, '0');
  }

  /** For a message that a loop may repeat. All of them travel in one verdict (G12). */
  show(message: Message): void {
    const { documentBytes } = this.limits;
    this.#messageBytes += weightOf(message);
    if (this.#messageBytes > documentBytes) {
      throw new Refusal(
        'too_large',
        `The messages of one run may hold at most ${documentBytes} bytes.`,
      );
    }
    this.messages.push(message);
  }

  countSteps(count: number): number {
    this.#steps += count;
    if (this.#steps <= this.limits.ruleSteps) return this.#steps;
    throw new Refusal('failed', `The rules passed the limit of ${this.limits.ruleSteps} steps.`);
  }

  evaluate(source: string, roots: Roots, place: string): Promise<Value> {
    return this.compute((scope) => compileExpression(source).evaluate(scope), roots, place);
  }

  /** As `evaluate`, but undefined where a device cannot know the result. */
  async evaluateIfKnown(source: string, roots: Roots, place: string): Promise<Value | undefined> {
    try {
      return await this.evaluate(source, roots, place);
    } catch (error) {
      if (error instanceof Unknowable) return undefined;
      throw error;
    }
  }

  /** Expressions are synchronous, so one that meets an unloaded `REF` is run again once it is. */
  async compute<T>(work: (scope: Scope) => T, roots: Roots, place: string): Promise<T> {
    const scope = this.#scope(roots);
    for (;;) {
      try {
        return work(scope);
      } catch (error) {
        if (error instanceof ExpressionError) {
          const message = `${place} could not be worked out.`;
          throw new Refusal('failed', message, { detail: error.message });
        }
        if (!(error instanceof NotLoaded)) throw error;
        await this.workspace.load(error.id);
      }
    }
  }

  #scope(roots: Roots): Scope {
    return {
      types: this.app.types,
      now: this.host.now,
      timezone: this.timezone,
      user: this.origin.user,
      find: this.#find,
      secret: this.#secret,
      person: this.host.person,
      beforeRead: this.host.blindSpots && this.#refuseBlindRead,
      ...roots,
    };
  }

  readonly #find = (id: string): Document | undefined => {
    const document = this.workspace.peek(id);
    if (document === undefined) throw new NotLoaded(id);
    if (document === null && this.host.blindSpots) throw new Unknowable();
    return document ?? undefined;
  };

  readonly #secret = (name: string): string => {
    const secret = this.server.secret(name);
    if (secret === undefined) throw new ExpressionError(`No secret named "${name}" has been set.`);
    this.secrets.add(secret);
    this.secrets.reads += 1;
    return secret;
  };

  readonly #refuseBlindRead = (document: Document, path: string): void => {
    if (this.host.blindSpots?.field(document, path)) throw new Unknowable();
  };
}
