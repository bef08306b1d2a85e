import { on, once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

const FALSE_ANSWERS = {
  gateway: 'HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\n\r\n',
  portal:
    'HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nConnection: close\r\n\r\n<h1>Free Wi-Fi</h1>',
};

type Condition = 'up' | 'down' | keyof typeof FALSE_ANSWERS;

/** The wire between a tablet and the server. Cutting it stops sockets and workers too. */
export class Network {
  #condition: Condition = 'up';
  readonly #sockets = new Set<Socket>();
  readonly #listener = createServer((socket) => this.#accept(socket));

  constructor(readonly serverPort: number) {}

  get url() {
    return `http://127.0.0.1:${(this.#listener.address() as AddressInfo).port}`;
  }

  async open() {
    await once(this.#listener.listen(0, '127.0.0.1'), 'listening');
  }

  set(condition: Condition) {
    this.#condition = condition;
    for (const socket of this.#sockets) socket.destroy();
  }

  /** Resolves once the tablet has tried to sync and been given a false answer. */
  async fooled() {
    await once(this.#listener, 'fooled');
  }

  /** Goes down once this much more has come from the server. */
  async cutAfter(bytes: number) {
    for await (const [length] of on(this.#listener, 'received')) {
      if ((bytes -= length) <= 0) return this.set('down');
    }
  }

  close() {
    this.set('down');
    this.#listener.close();
  }

  #accept(socket: Socket) {
    const condition = this.#condition;
    this.#track(socket);
    if (condition === 'down') {
      socket.destroy();
    } else if (condition === 'up') {
      const server = this.#track(connect(this.serverPort, '127.0.0.1'));
      socket.pipe(server).pipe(socket);
      server.on('error', () => socket.destroy());
      server.on('data', ({ length }) => this.#listener.emit('received', length));
    } else {
      socket.once('data', (request) => {
        socket.end(FALSE_ANSWERS[condition]);
        if (String(request).startsWith('GET /sync')) this.#listener.emit('fooled');
      });
    }
  }

  #track(socket: Socket) {
    this.#sockets.add(socket);
    return socket
      .on('error', () => socket.destroy())
      .on('close', () => this.#sockets.delete(socket));
  }
}
