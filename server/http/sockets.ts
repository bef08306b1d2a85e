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
import { FOREIGN_PAGE, isFromForeignPage } from './origins';
import { SocketAccount, TRY_LATER } from './socket-account';

const PING_MILLISECONDS = 30_000;

/** How long a peer may take to answer when the server stops. */
const FAREWELL_MILLISECONDS = 1_000;

/** What one user's sockets may hold together, counted in the largest messages. */
const MESSAGES_PER_USER = 16;

/** ws has already closed the socket, with a code that names the peer's fault. */
function ignore(): undefined {
  return undefined;
}

function socketServer(maxPayload: number): WebSocketServer {
  return new WebSocketServer({
    noServer: true,
    maxPayload,
    autoPong: false,
    handleProtocols: (offered) => offered.has(SUBPROTOCOL) && SUBPROTOCOL,
  });
}

/** Its pong cannot be heard while the server is too busy to read, and it takes what it is sent. */
function isOnlyPaused(socket: WebSocket): boolean {
  return socket.isPaused && socket.bufferedAmount === 0;
}

/** Hands the WebSockets that open on `/sync` to the hub, and those on `/draft` to the room. */
export function acceptSockets(
  server: Server,
  { core, tokens, hub, room }: { core: Core; tokens: Tokens; hub: Hub; room: Room },
  publicUrl?: string,
): { count(): number; close(): Promise<void> } {
  const largest = largestMessage({ core });
  const sockets = socketServer(largest);
  // A browser hides the status of a refused handshake, but shows the code of a close.
  const turnedAway = socketServer(1);
  const accounts = new Map<string, SocketAccount>();
  const silent = new WeakSet<WebSocket>();
  const pinger = setInterval(() => {
    for (const socket of sockets.clients) {
      if (silent.has(socket) && !isOnlyPaused(socket)) socket.terminate();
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
    if (isFromForeignPage(request.headers, publicUrl)) return refuseOnSocket(stream, FOREIGN_PAGE);
    const token = request.headers['sec-websocket-protocol']?.split(',')[1]?.trim() ?? '';
    // A peer sends nothing before the handshake, so no message can arrive while this is awaited.
    const caller = await tokens.identify(token);
    const turnAway = (code: number, reason: string): void =>
      turnedAway.handleUpgrade(request, stream, head, (socket) =>
        socket.on('error', ignore).close(code, reason),
      );
    if (!caller) return turnAway(CLOSE.signedOut, 'Sign in again.');
    const { username } = caller.user;
    const { socketsPerUser } = core.limits;
    const account = accounts.get(username) ?? new SocketAccount(MESSAGES_PER_USER * largest);
    accounts.set(username, account);
    if (account.size >= socketsPerUser) {
      return turnAway(TRY_LATER, `A user may have at most ${socketsPerUser} connections.`);
    }

    sockets.handleUpgrade(request, stream, head, (socket) => {
      const counted = account.add(socket.on('error', ignore), stream);
      // Pongs would pile up for a peer that pings and does not read.
      socket.on('ping', (data) => socket.bufferedAmount === 0 && socket.pong(data));
      // Any byte is a sign of life: on a slow line, a pong waits behind a long message.
      stream.on('data', () => silent.delete(socket));
      const signIn = { username, tokenId: caller.tokenId };
      const user = async (): Promise<User | undefined> => (await tokens.identify(token))?.user;
      if (path === SYNC_PATH) hub.connect(counted, signIn, async () => Boolean(await user()));
      else room.join(counted, username, async () => Boolean((await user())?.admin), draft);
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
      for (const socket of turnedAway.clients) socket.terminate();
      const deadline = setTimeout(() => {
        for (const socket of sockets.clients) socket.terminate();
      }, FAREWELL_MILLISECONDS);
      await new Promise((resolve) => sockets.close(resolve));
      clearTimeout(deadline);
    },
  };
}
