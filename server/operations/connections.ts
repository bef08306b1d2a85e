import type { Server } from 'node:http';
import type { Socket } from 'node:net';
import { Server as TlsServer } from 'node:tls';

const SWEEP_MILLISECONDS = 100;

/**
 * A server that closes waits for every connection, even one that is only kept for a next request,
 * or that a browser has opened ahead of need. Call the result to end each as soon as it is unused,
 * and all of them once the grace is over.
 */
export function watchConnections(server: Server): (graceMilliseconds: number) => void {
  const all = socketsOf(server, 'connection');
  const spoken = server instanceof TlsServer ? socketsOf(server, 'secureConnection') : all;

  function sweep(): void {
    server.closeIdleConnections();
    for (const socket of spoken) if (socket.bytesRead === 0) socket.destroy();
  }

  return (graceMilliseconds) => {
    const sweeper = setInterval(sweep, SWEEP_MILLISECONDS).unref();
    const cut = (): void => all.forEach((socket) => socket.destroy());
    const deadline = setTimeout(cut, graceMilliseconds).unref();
    server.once('close', () => [sweeper, deadline].forEach(clearTimeout));
  };
}

function socketsOf(server: Server, event: string): ReadonlySet<Socket> {
  const sockets = new Set<Socket>();
  server.on(event, (socket: Socket) => {
    sockets.add(socket.once('close', () => sockets.delete(socket)));
  });
  return sockets;
}
