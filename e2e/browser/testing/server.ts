import { execFile, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';

export const PASSWORD = 'seven green kettles';

const PROGRAM = 'dist/server/docket.js';

/** None of the settings of whoever runs the tests. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith('DOCKET_')),
);

function serve(program: string, flags: string[]) {
  return spawn(process.execPath, [program, 'serve', ...flags], {
    env: { ...env, DOCKET_LOG_LEVEL: 'warn' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
}

/** The built server, in a process of its own. */
export class Server {
  #adminToken?: string;

  static async start(data: string, program = PROGRAM, flags: string[] = []) {
    const child = serve(program, ['--port', '0', '--data', data, ...flags]);
    for await (const line of createInterface(child.stdout)) {
      if (line.includes('/setup#')) return new Server(child, new URL(line), data, program);
    }
    throw new Error(`${PROGRAM} printed no set-up link. Has "npm run build" been run?`);
  }

  private constructor(
    public child: ChildProcess,
    readonly setupLink: URL,
    readonly data: string,
    /** What it starts from after a stop. */
    public program: string,
  ) {}

  get url() {
    return this.setupLink.origin;
  }

  async stop() {
    this.child.kill();
    await once(this.child, 'exit');
  }

  /** Runs another of Docket's commands on the same data, and resolves with what it prints. */
  async command(...words: string[]) {
    const parameters = [PROGRAM, ...words, '--data', this.data];
    return (await promisify(execFile)(process.execPath, parameters, { env })).stdout;
  }

  /** It comes back on the same port. */
  async whileStopped(work: () => Promise<unknown>, flags: string[] = []) {
    await this.stop();
    await work();
    const child = serve(this.program, [
      '--port',
      this.setupLink.port,
      '--data',
      this.data,
      ...flags,
    ]);
    this.child = child;
    await once(child.stdout, 'data');
  }

  async setUp(sample: string | null = 'inspections') {
    const body = { token: this.setupLink.hash.slice(1), password: PASSWORD, sample };
    this.#adminToken = (await this.#call('POST', '/setup', body)).token;
  }

  /** A REST call as the admin. */
  async api(method: string, path: string, body?: unknown) {
    const credentials = { username: 'admin', password: PASSWORD };
    this.#adminToken ??= (await this.#call('POST', '/login', credentials)).token;
    return this.#call(method, path, body);
  }

  /** The bytes of a file, as the admin gets them. */
  async file(hash: string) {
    const headers = { authorization: `Bearer ${this.#adminToken}` };
    const response = await fetch(`${this.url}/api/files/${hash}`, { headers });
    return new Uint8Array(await response.arrayBuffer());
  }

  async #call(method: string, path: string, body?: unknown) {
    const response = await fetch(`${this.url}/api${path}`, {
      method,
      headers: { authorization: `Bearer ${this.#adminToken}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response.json();
  }
}
