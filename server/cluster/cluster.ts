import { EventEmitter } from 'node:events';
import { Mutex } from 'async-mutex';
import { newId } from '../ids';
import type { Line, Switchboard } from '../store/database';

/** How often a server shows that it is alive, and looks who else is. */
const ROLL_CALL_MILLISECONDS = 1_000;

/** After an outage, the others get this long to come back before their work is taken over. */
const GRACE_MILLISECONDS = 10_000;

/** What servers tell each other. None of it is kept, so nothing may depend on its arrival. */
interface Topics {
  /** There is something new in the store. */
  commit: [text: string];
  /** Who is where in the studio. */
  awareness: [text: string];
}

/** The servers that share this one's database. On SQLite, there is just this one. */
export class Cluster extends EventEmitter<Topics> {
  readonly id = newId();
  readonly #switchboard: Switchboard | undefined;
  readonly #report: (error: unknown) => void;
  readonly #calling = new Mutex();
  #line: Line | undefined;
  #servers: readonly string[] = [];
  #timer: NodeJS.Timeout | undefined;
  #lostAt = -Infinity;

  constructor(switchboard: Switchboard | undefined, report: (error: unknown) => void) {
    super();
    this.#switchboard = switchboard;
    this.#report = report;
  }

  /** True on the server that has been there longest. Two may both think so for a moment. */
  get isLeader(): boolean {
    return !this.#switchboard || this.#servers[0] === this.id;
  }

  /** Only a process that serves joins. A command that merely writes can still `tell`. */
  async join(): Promise<void> {
    if (!this.#switchboard) return;
    await this.servers();
    // Whoever needs the database meanwhile reports the outage.
    const rollCall = (): void => void (this.#calling.isLocked() || this.servers().catch(() => []));
    this.#timer = setInterval(rollCall, ROLL_CALL_MILLISECONDS);
  }

  /** Those that are there now, the oldest first. */
  async servers(): Promise<readonly string[]> {
    const switchboard = this.#switchboard;
    if (!switchboard) return [this.id];
    return this.#calling.runExclusive(async () => {
      try {
        this.#line ??= await switchboard.join(this.id, this.#hear);
        return (this.#servers = await this.#line.servers());
      } catch (error) {
        this.#lostAt = performance.now();
        await this.#hangUp();
        throw error;
      }
    });
  }

  /** Read who holds the work first: a server that joins in between would otherwise seem gone. */
  async goneAmong(holders: readonly string[]): Promise<string[]> {
    const others = holders.filter((id) => id !== this.id);
    if (others.length === 0) return [];
    const present = await this.servers();
    if (performance.now() - this.#lostAt < GRACE_MILLISECONDS) return [];
    return others.filter((id) => !present.includes(id));
  }

  tell(topic: keyof Topics, text = ''): Promise<void> {
    const telling = this.#switchboard?.tell(JSON.stringify([this.id, topic, text]));
    return Promise.resolve(telling).catch(this.#report);
  }

  async leave(): Promise<void> {
    clearInterval(this.#timer);
    await this.#calling.runExclusive(() => this.#hangUp());
  }

  async #hangUp(): Promise<void> {
    const line = this.#line;
    [this.#line, this.#servers] = [undefined, []];
    await line?.close();
  }

  readonly #hear = (message: string): void => {
    try {
      const [sender, topic, text]: [string, keyof Topics, string] = JSON.parse(message);
      if (sender !== this.id) this.emit(topic, text);
    } catch (error) {
      this.#report(error);
    }
  };
}
