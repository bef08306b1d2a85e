import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

export const PASSWORD = 'seven green kettles';

const PROGRAM = 'dist/server/docket.js';

/** The built server, in a process of its own. */
export class Server {
  #adminToken?: string;

  static async start(data: string, program = PROGRAM, flags: string[] = []) {
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('DOCKET_'));
    const child = spawn(
      process.execPath,
      [program, 'serve', '--port', '0', '--data', data, ...flags],
      {
        env: Object.fromEntries(inherited),
        stdio: ['ignore', 'pipe', 'inherit'],
      },
    );
    for await (const line of createInterface(child.stdout)) {
      if (line.includes('/setup#')) return new Server(child, new URL(line));
    }
    throw new Error(`${PROGRAM} printed no set-up link. Has "npm run build" been run?`);
  }

  private constructor(
    readonly child: ChildProcess,
    readonly setupLink: URL,
  ) {}

  get url() {
    return this.setupLink.origin;
  }

  async stop() {
    this.child.kill();
    await once(this.child, 'exit');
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
