import type { JsonObject } from '#shared/draft/cells';
import { labelIn, nameIn, textAt, textsAt } from '#shared/draft/read';
import type { TraceRecord } from '#shared/engine/trace';
import type { DocumentType } from '#shared/model/app';
import type { Values } from '#shared/model/document';
import type { Crud } from '#shared/model/task';
import type { TestInput, TestResult } from '#shared/model/test-run';
import type { LiveReplica } from '../../session/live-replica.svelte';
import { session } from '../../session/session.svelte';
import { kindOf, sourcesOf } from '../canvas/graph';
import { sourcesAround } from '../nodes';
import type { Studio } from '../studio.svelte';
import { objectOf, pairsOf, withNames, type Pair } from './pairs';
import { SampleItem } from './sample-item.svelte';

export interface MockCall {
  url: string;
  /** An answer to SQL has none. */
  status?: number;
  body: Pair[];
}

export interface Played {
  readonly result: TestResult;
  /** The status that the document was in, and the one that it would move to. */
  readonly start?: string;
  readonly end?: string;
}

/** What the server calls the document that a test makes up. */
export const MOCK_ID = 'mock';

type Kind = 'process' | 'trigger' | 'pipeline' | 'source' | ReturnType<typeof kindOf>;

const KIND_OF_LIST: Partial<Record<string, Kind>> = {
  processes: 'process',
  triggers: 'trigger',
  pipelines: 'pipeline',
  sources: 'source',
};

const CRUDS: readonly Crud[] = ['update', 'create', 'delete'];
const EVENT_READ = /EVENT\["([^"]+)"\]/g;

/** What an admin has filled in to test an action, trigger, process, pipeline or source of the draft. */
export class Test {
  readonly subject = $derived.by(() => this.studio.node(this.node));
  readonly label = $derived(labelIn(this.subject));
  readonly kind: Kind = $derived.by(() => {
    const [list = ''] = this.subject ? this.studio.draft.addressOf(this.node).slice(-2) : [];
    return KIND_OF_LIST[list] ?? kindOf(this.subject);
  });
  readonly type: DocumentType | undefined = $derived.by(() => {
    const [list, name = ''] = this.subject ? this.studio.draft.addressOf(this.node) : [];
    return list === 'types' ? this.studio.review.app.types.get(name) : undefined;
  });
  readonly cruds = $derived(CRUDS.filter((it) => textsAt(this.subject, 'on').includes(it)));
  /** Those that can supply a sample item. */
  readonly sources = $derived.by(() => {
    const { subject, studio } = this;
    if (subject && this.kind === 'source') return [subject];
    return studio.file && sourcesAround(studio.draft, this.node);
  });
  readonly sample = new SampleItem();

  /** The id of a real document. Without one, `status` and `values` make a mock. */
  document = $state<string | null>(null);
  status = $state('');
  values = $state.raw<Values>({});
  user = $state<string | null>(null);
  crud = $state<Crud>('update');
  edits = $state.raw<Values>({});
  newStatus = $state('');
  /** An event's info, or the parameters of a process or crawl. */
  given = $state<Pair[]>([]);
  calls = $state<MockCall[]>([]);
  played = $state.raw<Played>();
  #answers: Record<string, boolean> = {};
  #traced = $state.raw<{ subject?: JsonObject; trace: TraceRecord }>();

  constructor(
    readonly studio: Studio,
    readonly live: LiveReplica,
    readonly node: string,
  ) {
    this.status = sourcesOf(this.subject)[0] ?? this.type?.initialStatus ?? '';
  }

  /** That of the last run, until the rules that made it change. */
  get trace(): TraceRecord | undefined {
    return this.#traced?.subject === this.subject ? this.#traced?.trace : undefined;
  }

  /** Asks for what the draft reads by now, and keeps what has been typed. */
  refresh(): void {
    if (!this.cruds.includes(this.crud)) this.crud = this.cruds[0] ?? 'update';
    const texts = this.kind === 'event' ? pairsOf(this.subject) : [];
    const read = texts.flatMap(({ text }) => [...text.matchAll(EVENT_READ)]);
    const parameters = [this.subject, ...this.sources].flatMap((it) => textsAt(it, 'parameters'));
    const names = [...parameters, ...read.map(([, name = '']) => name)];
    const kept = this.given.filter(({ name }) => this.kind === 'event' || names.includes(name));
    this.given = withNames(kept, names);
  }

  /** With `confirmed`, the last run goes on past the question of that name. */
  async run(confirmed?: string): Promise<void> {
    this.#answers = confirmed ? { ...this.#answers, [confirmed]: true } : {};
    this.played = undefined;
    const { document, subject } = this;
    const start = document ? this.live.current.document(document)?.status : this.status;
    const result = await session.request<TestResult>('/test', {
      method: 'POST',
      body: this.#input(),
    });
    const write = result.writes.find(({ id }) => id === (document ?? MOCK_ID));
    const isLoop = result.state === 'applied' && textAt(this.subject, 'to') === start;
    this.played = { result, start, end: isLoop ? start : write?.status?.new };
    this.#traced = { subject, trace: this.#ownPart(result.trace) };
  }

  /** Starts an answer for a call that the last run made. */
  mock(url: string, kind: string): void {
    this.calls.push({
      url,
      status: kind === 'sql' ? undefined : 200,
      body: [{ name: '', text: '' }],
    });
    this.played = undefined;
  }

  /** A change may fire other triggers first, whose steps are not this tree's. */
  #ownPart(trace: TraceRecord): TraceRecord {
    if (this.kind !== 'trigger') return trace;
    const start = trace.steps.findIndex(({ depth, label }) => !depth && label === this.label);
    return { ...trace, steps: start < 0 ? [] : trace.steps.slice(start) };
  }

  #input(): TestInput {
    const { kind, edits: fields } = this;
    const common = {
      app: this.studio.file,
      name: nameIn(this.subject),
      user: this.user ?? undefined,
      mockAnswers: this.calls.map((call) => ({ ...call, body: objectOf(call.body) })),
    };
    const parameters = objectOf(this.given);
    if (kind === 'process') return { ...common, kind, parameters };
    if (kind === 'pipeline' || kind === 'source') {
      return { ...common, kind, parameters, ...this.sample.input };
    }

    const document = this.document ?? { status: this.status || undefined, fields: this.values };
    const onDocument = { ...common, type: this.type?.name ?? '', document };
    if (kind === 'trigger') {
      return { ...onDocument, kind, crud: this.crud, fields, status: this.newStatus || undefined };
    }
    return {
      ...onDocument,
      kind: 'action',
      answers: this.#answers,
      fields: kind === 'user' ? fields : undefined,
      info: kind === 'event' ? objectOf(this.given) : undefined,
    };
  }
}
