import { connect } from 'node:net';
import { WebSocket } from 'ws';
import { frameIn, messageIn } from '../sync/testing/wire';

/** What has passed over the devices' sockets, whichever kind of device held them. */
export class Ledger {
  /** The id of each command that a device has shown as saved. */
  saved = [];
  /** By id, in the order first sent. */
  sent = new Map();
  /** By command: each different verdict that has been heard. */
  heard = new Map();
  counts = { connections: 0, resends: 0, deltas: 0, wholes: 0, removals: 0 };

  /** The WebSocket class of one device. It emits `frame`, and dials whichever server is up. */
  socketClassFor(servers, sender) {
    const createConnection = (_options, done) => {
      void servers.anyPort().then((port) => done(null, connect(port, '127.0.0.1')));
    };
    const noteUp = (bytes) => this.#noteUp(messageIn(bytes) ?? {}, sender);
    const noteDown = (frame) => this.#noteDown(frame);
    const { counts } = this;

    return class extends WebSocket {
      constructor(url, protocols) {
        super(url, protocols, { createConnection });
        // A close follows, and that is where a device deals with it.
        this.on('error', () => undefined);
        this.on('open', () => (counts.connections += 1));
        this.on('message', (data) => {
          const frame = frameIn(new Uint8Array(data));
          if (!frame) return;
          noteDown(frame);
          this.emit('frame', frame);
        });
      }

      send(bytes) {
        noteUp(bytes);
        super.send(bytes);
      }
    };
  }

  #noteUp({ command }, sender) {
    if (!command) return;
    if (this.sent.has(command.id)) this.counts.resends += 1;
    else this.sent.set(command.id, { ...command, ...sender });
  }

  #noteDown({ verdicts = [], deltas = [], wholes = [], removed = [] }) {
    for (const verdict of verdicts) {
      const known = this.heard.get(verdict.command) ?? new Set();
      this.heard.set(verdict.command, known.add(JSON.stringify(verdict)));
    }
    this.counts.deltas += deltas.length;
    this.counts.wholes += wholes.length;
    this.counts.removals += removed.length;
  }
}
