import { hash } from 'node:crypto';
import {
  courseOf,
  errorEventOf,
  executeItem,
  executeOccasion,
  executeRelease,
  type Course,
  type JobOutcome,
  type Occasion,
} from '#shared/engine/crawl';
import type { Host } from '#shared/engine/host';
import type { Harvest, ItemTurn } from '#shared/engine/job';
import { refused } from '#shared/engine/outcome';
import type { Origin } from '#shared/engine/run';
import type { TraceRecord } from '#shared/engine/trace';
import { sourceNamed, type Source } from '#shared/model/app';
import type { Handled } from '#shared/model/job';
import { problemFor, Refusal, type Problem } from '#shared/model/problem';
import type { CrawlTask } from '#shared/model/task';
import { SYSTEM_USER } from '#shared/model/user';
import { hostOn } from '../commit/host';
import { planOutcome } from '../commit/outcomes';
import type { Work } from '../commit/plans';
import type { View } from '../commit/view';
import type { Core } from '../core';
import { familyOf, joined } from '../queue/run-action';
import { identityOf, originOf } from '../queue/runner';
import type { RunRecord } from '../store/runs';
import { isTargeted, type Release } from '../store/source-targets';
import { findGiven } from '../store/source-values';
import { planIdentity } from './identities';

export interface Crawl {
  readonly core: Core;
  readonly run: RunRecord;
  readonly task: CrawlTask;
}

/** What a job came to, and the writing of it. */
export interface PlannedJob {
  readonly problem?: Problem;
  readonly trace: TraceRecord | null;
  readonly handled?: Handled;
  readonly harvest?: Harvest;
  readonly write: Work<void>;
}

/** What tells a job from the others of its crawl. It must be the same after a resume. */
export interface JobName {
  readonly firstListing: number;
  readonly subject: string;
  /** Puts the ids of new documents in the order of the listing. */
  readonly position?: number;
}

type Execute = (origin: Origin, host: Host) => Promise<JobOutcome>;

/** Plans the jobs of a crawl through one view. A failed job comes with what onError makes of it. */
export class Jobs {
  readonly source: Source;
  readonly #course: Course;

  constructor(
    readonly crawl: Crawl,
    readonly view: View,
    readonly name: JobName,
  ) {
    const { app } = view.config;
    this.source = sourceNamed(app, crawl.task.source);
    this.#course = courseOf(app, this.source, crawl.task.parameters);
  }

  async item(given: ItemTurn): Promise<PlannedJob> {
    const { view, source } = this;
    const turn: ItemTurn = {
      isShared: (target) => this.isTargeted(target, given.key),
      givenTo: (document) => findGiven(view.sql, source.name, document),
      ...given,
    };
    const job = await this.#plan('i', (...rest) => executeItem(this.#course, turn, ...rest));
    return this.#reported(job, turn);
  }

  /** Those whose items count as publishing to a target. An account has one source that keeps it. */
  get sharers(): string[] {
    const { name, identities } = this.source;
    return identities ? [name] : [...this.view.config.app.sources.keys()];
  }

  /** By any item but the one with the key `besides`. */
  isTargeted(target: string, besides = ''): Promise<boolean> {
    const item = { source: this.source.name, key: besides };
    return isTargeted(this.view.sql, this.sharers, target, item);
  }

  async release(release: Release): Promise<PlannedJob> {
    const job = await this.#plan('r', (...rest) => executeRelease(this.#course, release, ...rest));
    return this.#reported(job, { key: release.key, action: 'delete' });
  }

  async occasion(occasion: Occasion): Promise<PlannedJob> {
    const execute: Execute = (...rest) => executeOccasion(this.#course, occasion, ...rest);
    return this.#reported(await this.#plan('o', execute), {});
  }

  /** For what failed before it reached any rule. */
  failure(problem: Problem, about: Partial<Occasion> = {}): Promise<PlannedJob> {
    return this.#reported({ problem, trace: null, write: async () => undefined }, about);
  }

  async #reported(job: PlannedJob, { key, action, item }: Partial<Occasion>): Promise<PlannedJob> {
    if (!job.problem) return job;
    const { code, message } = problemFor(SYSTEM_USER, job.problem);
    const event = errorEventOf(this.#course);
    const occasion = { event, key, action, item, facts: { error: { code, message } } };
    const report = await this.#plan('e', (...it) => executeOccasion(this.#course, occasion, ...it));
    const again = report.problem && problemFor(SYSTEM_USER, report.problem).message;
    return {
      problem: { code, message, detail: again && `Then ${event} failed too. ${again}` },
      trace: joined(job.trace, report.trace ?? undefined),
      harvest: job.harvest,
      async write(transaction) {
        await job.write(transaction);
        await report.write(transaction);
      },
    };
  }

  async #plan(part: string, execute: Execute): Promise<PlannedJob> {
    const { crawl, view, source } = this;
    const { firstListing, subject, position = 0 } = this.name;
    const family = familyOf(crawl.run.id);
    const mark = hash('sha1', `${firstListing} ${part} ${subject}`).slice(0, 16);
    const id = family + position.toString(36).padStart(6, '0') + mark.slice(0, 6);
    // The journal goes by the item alone, so that a listing that has shifted repeats no call.
    const host = hostOn(view, crawl.core, { ...identityOf(view, crawl.run), id: family + mark });
    const origin = originOf(view.config, id, crawl.run.queued, source.runAs);
    const executed = await execute(origin, host);

    const accounts: Work<void>[] = [];
    let refusal: Problem | undefined;
    try {
      for (const [target, identity] of executed.harvest.identities) {
        accounts.push(await planIdentity(view, source.name, target, identity));
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal = error.problem;
    }
    const author = { user: origin.user.username, cause: source.label };
    const { outcome, write } = await planOutcome(
      host,
      refusal ? refused(refusal) : executed,
      author,
    );
    return {
      problem: outcome.problem,
      trace: executed.trace ?? null,
      handled: executed.handled,
      harvest: executed.harvest,
      async write(transaction) {
        await write(transaction);
        for (const account of outcome.problem ? [] : accounts) await account(transaction);
      },
    };
  }
}
