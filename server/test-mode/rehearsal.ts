import type { Call, PrintOrder, ServerSide } from '#shared/engine/host';
import { Secrets } from '#shared/engine/secrets';
import { isRecord, type Json } from '#shared/model/document';
import type { HttpRequest } from '#shared/model/http';
import { Refusal } from '#shared/model/problem';
import type { Queued } from '#shared/model/task';
import type { MockAnswer, TestCall } from '#shared/model/test-run';
import type { User } from '#shared/model/user';
import type { Printed } from '#shared/reports/print';
import type { SqlAnswer, SqlCall } from '#shared/rules/sql';
import type { Script, ScriptEnding } from '#shared/scripts/protocol';

/** With no other system to wait for, a loop of calls could fill the server's memory (G12). */
const MAX_CALLS = 1_000;

/** Stands in for the outside world in a test: it notes what is asked of it, and does none of it. */
export class Rehearsal implements ServerSide {
  readonly stopwatch = (): number => performance.now();
  readonly secrets = new Secrets();
  readonly atOnce: Queued[] = [];
  readonly calls: TestCall[] = [];

  constructor(
    /** Only the parts that change nothing. */
    readonly real: Pick<
      ServerSide,
      | 'user'
      | 'secret'
      | 'derive'
      | 'runScript'
      | 'print'
      | 'files'
      | 'pause'
      | 'isPauseDue'
      | 'publicUrl'
    >,
    readonly mockAnswers: readonly MockAnswer[],
  ) {}

  get publicUrl(): string {
    return this.real.publicUrl;
  }

  get files(): ServerSide['files'] {
    return this.real.files;
  }

  user(username: string): User | undefined {
    return this.real.user(username);
  }

  secret(name: string): string | undefined {
    return this.real.secret(name);
  }

  derive(key: string): string {
    return this.real.derive(key);
  }

  runScript(script: Script): Promise<ScriptEnding> {
    return this.real.runScript(script);
  }

  print(document: string, order: PrintOrder): Promise<Printed> {
    return this.real.print(document, order);
  }

  pause(): Promise<void> {
    return this.real.pause();
  }

  isPauseDue(): boolean {
    return this.real.isPauseDue();
  }

  queueAtOnce(_key: string, queued: Queued): void {
    this.atOnce.push(queued);
  }

  async call({ kind, request }: Call): Promise<Json> {
    if (this.calls.length >= MAX_CALLS) {
      throw new Refusal('failed', `A test may make at most ${MAX_CALLS} outside calls.`);
    }
    if (kind === 'sql') return this.#query(request as SqlCall);
    const { url = '' } = request as Partial<HttpRequest>;
    const mock = this.mockAnswers.find((candidate) => url.startsWith(candidate.url));
    const { status = 200, headers = {}, body = null } = mock ?? {};
    const answer = { status, headers, body };
    this.calls.push({ kind, request, answer, isMocked: mock !== undefined });
    return answer;
  }

  /** A mock answer's `url` is the start of the statement, and its body a row or a list of rows. */
  #query({ connection, pieces, values }: SqlCall): SqlAnswer {
    const statement = pieces.join('?').trim();
    const mock = this.mockAnswers.find((candidate) => statement.startsWith(candidate.url));
    const answer = { rows: [mock?.body].flat().filter(isRecord), changed: 0 };
    const request = { connection, statement, values };
    this.calls.push({ kind: 'sql', request, answer, isMocked: mock !== undefined });
    return answer;
  }
}
