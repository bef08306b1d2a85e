import { connect } from 'node:net';
import { median } from '../row';
import type { Service } from './service';

export interface Post {
  readonly method?: 'PATCH';
  readonly path: string;
  readonly body?: unknown;
}

export interface Load {
  readonly token: string;
  readonly posts: readonly Post[];
  readonly connections: number;
}

export interface Measured {
  readonly perSecond: number;
  readonly medianMilliseconds: number;
  /** The server's, for each request. */
  readonly cpuMicroseconds: number;
}

const PATIENCE_MILLISECONDS = 60_000;

/**
 * Sends each request once, and throws unless every answer is a 200. It writes prepared bytes to
 * bare sockets, because an HTTP client would take as much of the machine as the server does.
 */
export async function sendLoad(service: Service, load: Load): Promise<Measured> {
  const { host, port } = new URL(service.url);
  const requests = load.posts.map((post) => bytesOf(post, host, load.token)).values();
  const latencies: number[] = [];

  const before = await service.usage();
  const start = performance.now();
  await Promise.all(
    Array.from({ length: load.connections }, () => converse(Number(port), requests, latencies)),
  );
  const seconds = (performance.now() - start) / 1000;
  const after = await service.usage();
  return {
    perSecond: latencies.length / seconds,
    medianMilliseconds: median(latencies),
    cpuMicroseconds: (after.cpuMicroseconds - before.cpuMicroseconds) / latencies.length,
  };
}

function bytesOf({ method, path, body = {} }: Post, host: string, token: string): Buffer {
  const json = JSON.stringify(body);
  const head = [
    `${method ?? 'POST'} ${path} HTTP/1.1`,
    `host: ${host}`,
    `authorization: Bearer ${token}`,
    'content-type: application/json',
    `content-length: ${Buffer.byteLength(json)}`,
  ];
  return Buffer.from(`${head.join('\r\n')}\r\n\r\n${json}`);
}

/** One connection, which takes the next request as soon as it has the last one's answer. */
function converse(port: number, requests: Iterator<Buffer>, latencies: number[]): Promise<void> {
  return new Promise((resolve, reject) => {
    const socket = connect({ host: '127.0.0.1', port, noDelay: true }, sendNext);
    let [answer, sentAt] = ['', 0];

    function sendNext(): void {
      const { done, value } = requests.next();
      if (done) {
        socket.end();
        return resolve();
      }
      [answer, sentAt] = ['', performance.now()];
      socket.write(value);
    }

    // In Latin-1, a length in characters is a length in bytes.
    socket.setEncoding('latin1').on('data', (chunk: string) => {
      answer += chunk;
      if (!isWhole(answer)) return;
      latencies.push(performance.now() - sentAt);
      if (answer.startsWith('HTTP/1.1 200')) sendNext();
      else socket.destroy(new Error(`A request was not accepted:\n${answer}`));
    });
    socket.setTimeout(PATIENCE_MILLISECONDS, () => socket.destroy(new Error('No answer came.')));
    socket.on('error', reject).on('close', () => reject(new Error('The server hung up.')));
  });
}

function isWhole(answer: string): boolean {
  const headEnd = answer.indexOf('\r\n\r\n');
  const length = Number(/content-length: (\d+)/i.exec(answer)?.[1]);
  return headEnd !== -1 && answer.length >= headEnd + 4 + length;
}
