import { EventEmitter } from 'node:events';
import * as decoding from 'lib0/decoding';
import { DOCKET, readFrame, readJson } from '#shared/protocol/codec';

const ABNORMAL = 1006;

function decode(bytes, read) {
  const decoder = decoding.createDecoder(bytes);
  return decoding.readVarUint(decoder) === DOCKET ? read(decoder) : undefined;
}

/** These two give undefined for y-websocket's own messages. */
export const frameIn = (bytes) => decode(bytes, readFrame);
export const messageIn = (bytes) => decode(bytes, readJson);

/** The end that the hub holds. */
class ServerSocket extends EventEmitter {
  isOpen = false;

  constructor(readonly wire) {
    super();
  }

  get bufferedAmount() {
    return this.wire.down.reduce((sum, { bytes }) => sum + (bytes?.length ?? 0), 0);
  }

  send(bytes, sent = () => undefined) {
    const { wire } = this;
    wire.network.emit('down', bytes, wire);
    if (wire.isClientOpen) wire.down.push({ bytes, sent });
    if (!wire.isClientOpen || !wire.isSlow) sent();
  }

  pause = () => undefined;
  resume = () => undefined;

  close(code) {
    this.wire.down.push({ code });
    this.end();
  }

  end() {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.emit('close');
  }
}

/** One WebSocket connection. Nothing moves on it until the test says so. */
export class Wire {
  up = [{ isHandshake: true }];
  down = [];
  isClientOpen = true;
  /** The server hears that a message has left only once it has been delivered. */
  isSlow = false;
  server = new ServerSocket(this);

  constructor(
    readonly network,
    readonly client,
    readonly device,
    readonly token,
  ) {}

  get isDead() {
    return !this.isClientOpen && !this.server.isOpen;
  }

  deliverUp() {
    const { isHandshake, bytes } = this.up.shift();
    if (isHandshake) this.#shakeHands();
    else if (!bytes) this.cut();
    else if (this.server.isOpen) this.server.emit('message', bytes);
  }

  deliverDown() {
    const { bytes, sent, code } = this.down.shift();
    if (!bytes) return this.#endClient(code);
    sent();
    this.client.onmessage?.({ data: bytes.slice().buffer });
  }

  /** Both ends see the link go, and whatever was in flight is lost. */
  cut() {
    this.up = [];
    this.server.end();
    this.#endClient(ABNORMAL);
  }

  /** The device gives up, but what it had sent still arrives, perhaps after its next connection. */
  abandon() {
    if (!this.server.isOpen) return this.cut();
    this.up.push({});
    this.#endClient(ABNORMAL);
  }

  #shakeHands() {
    if (!this.device.isReachable || !this.network.server.isRunning) return this.cut();
    this.server.isOpen = true;
    this.network.server.accept(this.server, this.token);
    this.client.readyState = this.client.OPEN;
    this.client.onopen?.();
  }

  #endClient(code) {
    for (const { sent } of this.down.splice(0)) sent?.();
    if (!this.isClientOpen) return;
    this.isClientOpen = false;
    this.closeCode = code;
    this.client.readyState = 3;
    this.client.onclose?.({ code, reason: '' });
  }
}
