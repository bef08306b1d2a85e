import { pathsAlwaysViewed } from '#shared/access/grants';
import { rightsOn } from '#shared/access/rights';
import type { BlindSpots, Host, Query } from '#shared/engine/host';
import type { Outcome } from '#shared/engine/outcome';
import { mapOperands } from '#shared/filters/filter';
import { typeNamed } from '#shared/model/app';
import type { Command } from '#shared/model/command';
import type { Document } from '#shared/model/document';
import type { Borrowed } from './borrowed';
import type { OutboxItem } from './database';
import { loadEngine } from './engine';
import { hostOver } from './host';
import type { Mirror } from './mirror';
import type { Outline } from './page';

/** Confirmed state with the outbox replayed over it, by the engine that the server runs. */
export class Prediction {
  /** The documents that have a command whose outcome only the server can know. */
  readonly undecided = new Set<string>();
  readonly #written = new Map<string, Document | null>();
  readonly #copies = new Map<string, Document>();
  readonly #lists = new Map<string, readonly Document[]>();
  /** What this was built on: once that changes, the whole outbox has to be replayed. */
  readonly revision: number;
  #position = 0;

  constructor(
    readonly mirror: Mirror,
    readonly borrowed: Borrowed,
  ) {
    this.revision = mirror.progress.revision;
  }

  async replay(outbox: readonly OutboxItem[], report: (error: unknown) => void): Promise<void> {
    for (const { position, command, copy } of outbox) {
      if (position <= this.#position) continue;
      this.#position = position;
      if (copy && !this.#copies.has(copy.id)) this.#copies.set(copy.id, copy);

      // A fault here would recur at every start, and keep the whole outbox from being sent.
      const { state, writes } = await this.predict(command).catch((error) => {
        report(error);
        return { state: 'undecided', writes: [] };
      });
      if (state === 'undecided') this.undecided.add(command.document);
      this.#adopt(writes);
    }
  }

  async predict(command: Command): Promise<Outcome> {
    const { execute } = await loadEngine();
    const { user, progress } = this.mirror;
    return execute(command, { user, device: progress.device }, this.host(command.deviceTime));
  }

  /** Whether commands would meet no problem or clash, each after the one before. Nothing is kept of it. */
  async allows(commands: readonly Command[]): Promise<boolean> {
    const trial = new Prediction(this.mirror, this.borrowed);
    for (const [id, document] of this.#written) trial.#written.set(id, document);
    for (const [id, copy] of this.#copies) trial.#copies.set(id, copy);
    for (const command of commands) {
      const { problem, clashes, writes } = await trial.predict(command);
      if (problem || clashes.length > 0) return false;
      trial.#adopt(writes);
    }
    return true;
  }

  /** The last that the server said of a document, from wherever the device has it. */
  confirmed(id: string): Document | undefined {
    const { confirmed, drafts } = this.mirror;
    return (
      confirmed.get(id) ?? this.borrowed.get(id) ?? this.#copies.get(id) ?? drafts.get(id)?.copy
    );
  }

  get(id: string): Document | undefined {
    return this.#written.has(id) ? (this.#written.get(id) ?? undefined) : this.confirmed(id);
  }

  list(type: string): readonly Document[] {
    const list = this.#lists.get(type) ?? this.#withWork(type, this.mirror.confirmed.list(type));
    this.#lists.set(type, list);
    return this.#withDrafted(type, list);
  }

  outlines(type: string, by: string): readonly Outline[] {
    return this.#withDrafted(type, this.#withWork(type, this.mirror.confirmed.outlines(type, by)));
  }

  /** Whether the device has every document of a type that its user may see. */
  holdsAll(type: string): boolean {
    const { app, progress } = this.mirror;
    const { filter, limit } = typeNamed(app, type).definition.offline;
    return progress.isFilled && !filter && limit > 0 && !progress.cursor?.types[type]?.partial;
  }

  host(now = new Date().toISOString()): Host {
    const { app, people } = this.mirror;
    const document = (id: string): Document | undefined => this.get(id);
    const host = hostOver({ app, people, document, documents: (type) => this.list(type) });
    return { ...host, now, blindSpots: this.#blindSpots };
  }

  #withWork<Row extends Outline>(type: string, rows: readonly Row[]): readonly (Row | Document)[] {
    const ids = new Set([...this.#written.keys(), ...this.#copies.keys()]);
    if (ids.size === 0) return rows;
    return [...rows.filter(({ id }) => !ids.has(id)), ...this.#shown(type, [...ids])];
  }

  /** A document that the server has withdrawn stays for as long as it has a draft. */
  #withDrafted<Row>(type: string, rows: readonly Row[]): readonly (Row | Document)[] {
    const { confirmed, drafts } = this.mirror;
    const isListed = (id: string): boolean =>
      !!confirmed.pageOf(id) || this.#written.has(id) || this.#copies.has(id);
    const withdrawn = [...drafts.keys()].filter((id) => !isListed(id));
    const drafted = this.#shown(type, withdrawn);
    return drafted.length > 0 ? [...rows, ...drafted] : rows;
  }

  #shown(type: string, ids: readonly string[]): Document[] {
    const { app, user } = this.mirror;
    const documents = ids.flatMap((id) => this.get(id) ?? []);
    return documents.filter((it) => it.type === type && rightsOn(app, user, it) !== undefined);
  }

  #adopt(writes: Outcome['writes']): void {
    for (const { id, after } of writes) this.#written.set(id, after);
    this.#lists.clear();
  }

  readonly #blindSpots: BlindSpots = {
    field: (document, path) => {
      const { app, user } = this.mirror;
      const isNumber = app.types.get(document.type)?.paths.get(path)?.type === 'sequence';
      if (isNumber && !document.fields[path]) return true;
      // What the device was sent decides, not what the user would see after the change.
      const sent = this.confirmed(document.id);
      return sent !== undefined && !rightsOn(app, user, sent)?.view.has(path);
    },
    query: (query) => !this.holdsAll(query.type) || !this.#seesAllOf(query),
  };

  /** Rules query with the app's authority, so they may find what this user never sees. */
  #seesAllOf({ type: name, filter, sorts }: Query): boolean {
    const type = typeNamed(this.mirror.app, name);
    const always = pathsAlwaysViewed(type, this.mirror.user);
    const fields = sorts.map(({ by }) => by.field);
    mapOperands(filter, (operand) => {
      fields.push(operand.field);
      return operand;
    });
    return always !== undefined && fields.every((it) => always.has(it) || !type.fields.has(it));
  }
}
