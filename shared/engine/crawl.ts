import type { App, Pipeline, Source } from '../model/app';
import type { Values } from '../model/document';
import type { CrawlEvent, Handled } from '../model/job';
import { Refusal, type Problem } from '../model/problem';
import { Context } from './context';
import { deleteDocument } from './documents';
import type { Host } from './host';
import { Harvest, Job, type ItemTurn, type JobStart } from './job';
import { conclude, type Outcome } from './outcome';
import { handOn, idleOf, publishersIn } from './publisher-names';
import { Run, type Origin } from './run';

// The ways into the engine for a crawl. As with `execute`, nothing is changed here.

/** What all the jobs of a crawl have in common. */
export interface Course {
  readonly source: Pick<Source, 'name' | 'label' | 'identities' | 'runAs' | 'timezone'>;
  readonly pipelines: readonly Pipeline[];
  readonly parameters: Values;
}

/** An event that comes by itself: a start, an end or an error. */
export interface Occasion extends Partial<JobStart> {
  readonly event: CrawlEvent;
  /** Added to `EVENT`. */
  readonly facts?: Values;
}

export interface JobOutcome extends Outcome {
  readonly harvest: Harvest;
  /** What to keep of an item that has been added or updated. */
  readonly handled?: Handled;
}

export function courseOf(app: App, source: Source, given: Values): Course {
  const pipelines = source.pipelines.flatMap((name) => app.pipelines.get(name) ?? []);
  const parameters = Object.fromEntries(source.parameters.map((it) => [it, given[it] ?? null]));
  return { source, pipelines, parameters };
}

export function hasRulesFor({ pipelines }: Pick<Course, 'pipelines'>, event: CrawlEvent): boolean {
  return pipelines.some(({ on }) => on[event].some(({ disabled }) => !disabled));
}

export function errorEventOf({ source }: Course): CrawlEvent {
  return source.identities ? 'onIdentityError' : 'onError';
}

/** Takes an item and its sub jobs through their events. All of it stands, or none. */
export function executeItem(
  course: Course,
  turn: ItemTurn,
  origin: Origin,
  host: Host,
): Promise<JobOutcome> {
  return concludeJob(new Journey(course, new Run(host, origin), turn), (it) => it.take(turn));
}

export function executeOccasion(
  course: Course,
  { event, facts, key = null, action = null, item = {} }: Occasion,
  origin: Origin,
  host: Host,
): Promise<JobOutcome> {
  return concludeJob(new Journey(course, new Run(host, origin)), async (journey) => {
    await journey.begin({ key, action, item }, facts).pass(event);
    return undefined;
  });
}

/** Deletes a document that an item has released, and that no other has taken over. */
export function executeRelease(
  course: Course,
  { key, document }: { readonly key: string; readonly document: string },
  origin: Origin,
  host: Host,
): Promise<JobOutcome> {
  return concludeJob(new Journey(course, new Run(host, origin)), async (journey) => {
    await deleteDocument(journey.begin({ key, action: 'delete', item: {} }).context, document);
    return undefined;
  });
}

async function concludeJob(
  journey: Journey,
  work: (journey: Journey) => Promise<Handled | undefined>,
): Promise<JobOutcome> {
  const { run, harvest } = journey;
  let handled: Handled | undefined;
  const outcome = await conclude(run, async (): Promise<{ problem?: Problem }> => {
    try {
      handled = run.secrets.conceal(await work(journey));
      return {};
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      run.workspace.rollBack(0);
      harvest.identities.clear();
      return { problem: error.problem };
    }
  });
  return { ...outcome, harvest, handled };
}

/** A job under way. Its variables last from one event and pipeline to the next. */
interface Leg {
  readonly job: Job;
  readonly context: Context;
  /** Runs an event's tree in each pipeline. False if a rule has ended the job. */
  pass(event: CrawlEvent): Promise<boolean>;
}

/** The order of events. */
class Journey {
  readonly harvest: Harvest;
  readonly #publishers: readonly string[];

  constructor(
    readonly course: Course,
    readonly run: Run,
    turn?: ItemTurn,
  ) {
    this.harvest = new Harvest(turn);
    this.#publishers = publishersIn(run.app, course.pipelines);
  }

  async take({ key, action, item, before, isAfresh }: ItemTurn): Promise<Handled | undefined> {
    const previous = isAfresh ? undefined : before?.item;
    const start = { key, action, item, previous, published: this.#memoryOf(before) };
    if (this.course.source.identities) {
      const { job, pass } = this.begin(start);
      await pass('onIdentity');
      return this.#handled(key, item, job);
    }
    if (action === 'delete') return void (await this.#remove(before ?? { key, item }));
    const leg = this.begin(start);
    if (!(await leg.pass('onScan')) || action === 'unchanged') return undefined;
    return this.#publish(leg, 'onAddUpdate', { key, before, isAfresh });
  }

  begin(start: JobStart, facts?: Values): Leg {
    const { run, course, harvest } = this;
    const { source, parameters } = course;
    const { key, action, parent = null, previous = null } = start;
    const job = new Job(source.name, start, harvest);
    const event: Values = { source: source.name, key, action, parent, previous, ...facts };
    const authority = run.runAs(source.runAs);
    const subject = { job, event, timezone: source.timezone, authority, user: authority };
    const context = Context.root(run).within(source.label, subject);
    for (const [name, value] of Object.entries(parameters)) context.variables.set(name, value);

    let pipelines = course.pipelines;
    async function pass(name: CrawlEvent): Promise<boolean> {
      event.name = job.event = name;
      let goesOn = true;
      for (const pipeline of pipelines.filter(({ on }) => on[name].length > 0)) {
        if (await context.runTree(pipeline.on[name], `${pipeline.label}: ${name}`)) continue;
        job.hasExited = true;
        goesOn = job.isLeavingPipeline;
        if (!goesOn) break;
        job.isLeavingPipeline = false;
        pipelines = pipelines.filter((other) => other !== pipeline);
      }
      harvest.passages.push({ event: name, key, action, item: job.item });
      return goesOn;
    }
    return { job, context, pass };
  }

  /** An item goes before its sub jobs, so that their documents can refer to its own. */
  async #publish(
    { job, pass }: Leg,
    event: CrawlEvent,
    { key, before, isAfresh }: Pick<ItemTurn, 'key' | 'before' | 'isAfresh'>,
  ): Promise<Handled> {
    const goesOn = await pass(event);
    const { item, hasExited, subJobs: parts = new Map<string, Handled>() } = job;
    if (goesOn) await pass('onPublish');
    const handled = this.#handled(key, item, job);
    // An item that left before it was split has said nothing of its sub jobs.
    if (hasExited && !job.subJobs) return Object.assign({}, before, handled);

    const earlier = new Map(before?.subJobs?.map((it) => [it.key, it]));
    // Those that are gone go first, or one could delete what another has just taken over.
    for (const old of earlier.values()) {
      if (!parts.has(old.key)) await this.#remove(old, item);
    }
    const subJobs: Handled[] = [];
    for (const part of parts.values()) {
      const old = earlier.get(part.key);
      const previous = isAfresh ? undefined : old?.item;
      const past = { previous, published: this.#memoryOf(old) };
      const leg = this.begin({ ...part, ...past, action: old ? 'update' : 'add', parent: item });
      subJobs.push(await this.#publish(leg, 'onSubJob', { ...part, before: old, isAfresh }));
    }
    return subJobs.length > 0 ? { subJobs, ...handled } : handled;
  }

  async #remove(handled: Handled, parent?: Values): Promise<void> {
    const { key, item, subJobs = [] } = handled;
    const published = this.#memoryOf(handled);
    const { pass } = this.begin({ key, action: 'delete', item, previous: item, published, parent });
    if (!(await pass('onDelete'))) return;
    for (const part of subJobs) await this.#remove(part, item);
    await pass('onPublish');
  }

  #handled(key: string, item: Values, { published = {} }: Job): Handled {
    return { key, item, published, idle: idleOf(published, this.#publishers) };
  }

  #memoryOf(handled: Handled | undefined): Handled['published'] {
    return handled && handOn(handled, this.#publishers);
  }
}
