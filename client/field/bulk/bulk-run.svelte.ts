import type { Action, DocumentType } from '#shared/model/app';
import type { Document } from '#shared/model/document';
import type { Tally } from '#shared/model/import';
import { DEFAULT_LIMITS } from '#shared/model/limits';
import type { RefusedDocument, RunDetail } from '#shared/model/run';
import type { ActionTask } from '#shared/model/task';
import { formatCount } from '../../language/format';
import { NoConnection } from '../../session/api';
import { follow } from '../../session/follow';
import { session } from '../../session/session.svelte';
import { ask } from '../messages';

type Choice = { readonly ids: readonly string[] } | Readonly<{ filter: string; search: string }>;

export interface Order {
  readonly type: DocumentType;
  readonly action: Action;
  readonly choice: Choice;
  readonly total: number;
  /** The chosen documents as the list showed them (G9), by id. */
  readonly seen: ReadonlyMap<string, Document>;
  /** Those that are left out from the start. */
  readonly heldBack: readonly RefusedDocument[];
  readonly import?: ActionTask['import'];
}

/** One tap on a bulk action. A question, or a very long selection, makes it several runs. */
export class BulkRun {
  state = $state<'running' | 'cancelling' | 'finished' | 'cancelled'>('running');
  /** Why it stopped, or while it runs why there is no news of it. */
  failure = $state<string>();
  refused: readonly RefusedDocument[];
  imported = $state.raw<Tally>();
  /** Of the runs that have ended. */
  readonly ids: string[] = [];
  #doneBefore = $state(0);
  #current = $state.raw<RunDetail>();
  #id: string | undefined;
  readonly #answers: Record<string, boolean> = {};

  constructor(readonly order: Order) {
    this.refused = $state.raw(order.heldBack);
  }

  get done(): number {
    return this.#doneBefore + (this.#current?.progress?.done ?? 0);
  }

  /** How many documents have had their turn. */
  get passed(): number {
    const { refused = 0, skipped = 0 } = this.#current?.progress ?? {};
    return this.done + this.refused.length + refused + skipped;
  }

  async start(): Promise<void> {
    try {
      let choice: Choice | undefined = this.order.choice;
      while (choice) {
        for (const part of partsOf(choice)) if (this.state === 'running') await this.#run(part);
        choice = this.state === 'running' ? await this.#confirmed() : undefined;
      }
    } catch (error) {
      this.failure = (error as Error).message;
    }
    this.state = this.state === 'running' ? 'finished' : 'cancelled';
  }

  async cancel(): Promise<void> {
    this.state = 'cancelling';
    if (!this.#id) return;
    // A refusal means that this run has just ended, and those after it must still not start.
    await session.request(`/runs/${this.#id}/cancel`, { method: 'POST' }).catch((error) => {
      if (error instanceof NoConnection && this.state === 'cancelling') this.state = 'running';
    });
  }

  async #run(choice: Choice): Promise<void> {
    const { type, action, seen } = this.order;
    const ids = 'ids' in choice ? choice.ids : [...seen.keys()].slice(0, DEFAULT_LIMITS.bulkIds);
    const seenVersions = Object.fromEntries(ids.map((id) => [id, seen.get(id)?.version]));
    // However many runs it takes, the file is imported once.
    const supplied = this.order.import && this.imported ? { file: null } : this.order.import;
    const body = { ...choice, seenVersions, answers: this.#answers, import: supplied };
    const path = `/bulk/${type.name}/${action.name}?wait=false`;
    const { id } = await session.request<RunDetail>(path, { method: 'POST', body });
    this.#id = id;
    if (this.state === 'cancelling') await this.cancel();

    await follow<RunDetail>(`/runs/${id}`, {
      take: (run) => {
        this.#current = run;
        this.imported = run.progress?.imported ?? this.imported;
        this.failure = undefined;
        return run.finishedAt ? undefined : run.asOf;
      },
      fail: (error) => (this.failure = error.message),
    });
    const run = this.#current;
    if (!run?.finishedAt) throw new Error(this.failure);
    this.refused = [...this.refused, ...(await allRefusedIn(run))];
    this.#doneBefore = this.done;
    this.ids.push(id);
    this.#current = this.#id = undefined;
    if (run.state === 'cancelled') this.state = 'cancelling';
    if (run.error) throw new Error(run.error.message);
  }

  /** Asks each question once for all the documents that raised it, and gives those to run again. */
  async #confirmed(): Promise<Choice | undefined> {
    const isOpen = (it: RefusedDocument): boolean =>
      it.question !== undefined && !(it.question.name in this.#answers);
    const question = this.refused.find(isOpen)?.question;
    if (!question) return undefined;
    const { action, type } = this.order;
    const isAsking = (it: RefusedDocument): boolean => it.question?.name === question.name;
    const ids = this.refused.filter(isAsking).map(({ id }) => id);
    const count = formatCount(ids.length, type.label, type.pluralLabel).toLowerCase();
    const isYes = await ask(question, `${action.label}: ${count}`);
    this.#answers[question.name] = isYes;
    if (!isYes) return this.#confirmed();
    this.refused = this.refused.filter((it) => !isAsking(it));
    return { ids };
  }
}

function partsOf(choice: Choice): Choice[] {
  if ('filter' in choice || choice.ids.length === 0) return [choice];
  const size = DEFAULT_LIMITS.bulkIds;
  return Array.from({ length: Math.ceil(choice.ids.length / size) }, (_, index) => ({
    ids: choice.ids.slice(index * size, (index + 1) * size),
  }));
}

async function allRefusedIn(run: RunDetail): Promise<RefusedDocument[]> {
  const refused = [...run.refused];
  for (let page = run; page.moreRefused && page.refused.length > 0;) {
    page = await session.request<RunDetail>(`/runs/${run.id}?from=${refused.length}`);
    refused.push(...page.refused);
  }
  return refused;
}
