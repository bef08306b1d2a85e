import type { IncomingMessage, Server } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer, type WebSocket } from 'ws';
import type { User } from '#shared/model/user';
import { CLOSE, DRAFT_PATH, SUBPROTOCOL, SYNC_PATH } from '#shared/protocol/messages';
import type { Tokens } from '../auth/tokens';
import type { Core } from '../core';
import type { Room } from '../draft/room';
import type { Hub } from '../sync/hub';
import { largestMessage } from './build';
import { refuseOnSocket } from './errors';

const PING_MILLISECONDS = 30_000;

/** How long a peer may take to answer when the server stops. */
const FAREWELL_MILLISECONDS = 1_000;

/** Hands the WebSockets that open on `/sync` to the hub, and those on `/draft` to the room. */
export function acceptSockets(
  server: Server,
  { core, tokens, hub, room }: { core: Core; tokens: Tokens; hub: Hub; room: Room },
): { count(): number; close(): Promise<void> } {
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: largestMessage({ core }),
    handleProtocols: (offered) => offered.has(SUBPROTOCOL) && SUBPROTOCOL,
  });
  const silent = new WeakSet<WebSocket>();
  const pinger = setInterval(() => {
    for (const socket of sockets.clients) {
      if (silent.has(socket)) socket.terminate();
      else socket.ping();
      silent.add(socket);
    }
  }, PING_MILLISECONDS);

  async function upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): Promise<void> {
    const [path, query] = request.url?.split('?') ?? [];
    const draft = new URLSearchParams(query).get('identity') ?? undefined;
    if (path !== SYNC_PATH && path !== DRAFT_PATH) {
      const message = `Only ${SYNC_PATH} and ${DRAFT_PATH} take an Upgrade header.`;
      return refuseOnSocket(stream, { code: 'not_found', message });
    }
    const token = request.headers['sec-websocket-protocol']?.split(',')[1]?.trim() ?? '';
    // A peer sends nothing before the handshake, so no message can arrive while this is awaited.
    const caller = await tokens.identify(token);
    sockets.handleUpgrade(request, stream, head, (socket) => {
      // ws has already closed the socket, with a code that names the peer's fault.
      socket.on('error', () => undefined);
      // A browser hides the status of a refused handshake, but shows the code of a close.
      if (!caller) return socket.close(CLOSE.signedOut, 'Sign in again.');
      // Any byte is a sign of life: on a slow line, a pong waits behind a long message.
      stream.on('data', () => silent.delete(socket));
      const { username } = caller.user;
      const signIn = { username, tokenId: caller.tokenId };
      const user = async (): Promise<User | undefined> => (await tokens.identify(token))?.user;
      if (path === SYNC_PATH) hub.connect(socket, signIn, async () => Boolean(await user()));
      else room.join(socket, username, async () => Boolean((await user())?.admin), draft);
    });
  }

  server.on('upgrade', (request, stream, head) => {
    stream.on('error', () => stream.destroy());
    upgrade(request, stream, head).catch((error) => {
      core.report(error);
      stream.destroy();
    });
  });

  return {
    count: () => sockets.clients.size,
    async close() {
      clearInterval(pinger);
      const deadline = setTimeout(() => {
        for (const socket of sockets.clients) socket.terminate();
      }, FAREWELL_MILLISECONDS);
      await new Promise((resolve) => sockets.close(resolve));
      clearTimeout(deadline);
    },
  };
}
