import { EventEmitter } from 'node:events';
import { Wire } from './wire';

/** All connections to one server. Emits `up` and `down` with the bytes that are put on a wire. */
export class Network extends EventEmitter {
  #wires = [];

  constructor(readonly server) {
    super();
  }

  get wires() {
    this.#wires = this.#wires.filter((wire) => !wire.isDead);
    return this.#wires;
  }

  get isEmpty() {
    return this.wires.every(({ up, down }) => up.length + down.length === 0);
  }

  deliverAll() {
    for (const wire of this.wires) {
      while (wire.up.length > 0) wire.deliverUp();
      while (wire.down.length > 0) wire.deliverDown();
    }
  }

  /** The WebSocket class of one device's browser. */
  socketClassFor(device) {
    const lay = (client, token) => {
      const wire = new Wire(this, client, device, token);
      this.#wires.push(wire);
      return wire;
    };
    return class {
      OPEN = 1;
      readyState = 0;

      constructor(_url, [, token]) {
        this.wire = lay(this, token);
      }

      send(bytes) {
        if (this.readyState !== this.OPEN) return;
        this.wire.up.push({ bytes });
        this.wire.network.emit('up', bytes, this.wire);
      }

      close() {
        if (this.readyState > this.OPEN) return;
        this.readyState = 2;
        this.wire.up.push({});
      }
    };
  }
}
