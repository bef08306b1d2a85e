import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export interface Heard {
  readonly method: string;
  readonly url: string;
  readonly headers: IncomingHttpHeaders;
  readonly bytes: Buffer;
  readonly text: string;
}

export interface Said {
  readonly status?: number;
  readonly headers?: Record<string, string>;
  /** Text goes as it is, and anything else as JSON. */
  readonly body?: unknown;
  readonly hangUp?: boolean;
}

export type Respond = (heard: Heard) => Said | Promise<Said>;

/** Another system, on loopback, for as long as the running test lasts. */
export async function startPeer(respond: Respond = () => ({})) {
  const server = createServer(async (request, response) => {
    const { method = '', url = '', headers } = request;
    const bytes = await buffer(request);
    const heard = { method, url, headers, bytes, text: bytes.toString() };
    peer.heard.push(heard);
    const { status = 200, body = '', ...said } = await peer.respond(heard);
    if (said.hangUp) return void request.socket.destroy();
    response.writeHead(status, said.headers);
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());

  const { port } = server.address() as AddressInfo;
  const host = `127.0.0.1:${port}`;
  const peer = { port, host, url: `http://${host}`, heard: [] as Heard[], respond };
  return peer;
}

/** Makes a peer hold its answers. `reached` resolves at the first request. */
export function holdAnswers(peer: { respond: Respond }) {
  const { respond } = peer;
  let release: () => void = () => undefined;
  const released = new Promise<void>((resolve) => (release = resolve));
  const reached = new Promise<void>((reach) => {
    peer.respond = async (heard) => {
      reach();
      await released;
      return respond(heard);
    };
  });
  return { reached, release };
}
