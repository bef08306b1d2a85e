import * as encoding from 'lib0/encoding';
import { writeSyncStep1 } from 'y-protocols/sync';
import * as Y from 'yjs';
import { encodeDeviceMessage, YJS_SYNC } from '#shared/protocol/codec';
import { advance, PROTOCOL_VERSION, SUBPROTOCOL, SYNC_PATH } from '#shared/protocol/messages';
import { applyUpdate } from '#shared/replication/state';

const RETRY_MILLISECONDS = 200;

const firstStep = encoding.encode((encoder) => {
  encoding.writeVarUint(encoder, YJS_SYNC);
  writeSyncStep1(encoder, new Y.Doc());
});

/** Speaks the protocol and keeps a copy, but in memory and with no prediction, so it costs little. */
export class LightDevice {
  #outbox = new Map();
  /** By type and id, each with its Yjs state. */
  #held = new Map();
  #inbox = new Set();
  #cursor;
  #socket;
  #isLevel = false;
  #made = 0;
  #answered;

  constructor(readonly kit) {}

  get unanswered() {
    return this.#outbox.size;
  }

  get isLevel() {
    return this.#isLevel;
  }

  get inbox() {
    return [...this.#inbox];
  }

  documents(type) {
    return [...(this.#held.get(type)?.values() ?? [])].map(({ document }) => document);
  }

  save(intent) {
    const command = { ...intent, id: `${this.kit.name}-${(this.#made += 1)}` };
    this.#outbox.set(command.id, command);
    this.#send({ kind: 'command', command });
    return command.id;
  }

  /** As if the last verdict had never been stored. */
  repeat() {
    if (this.#answered) this.#send({ kind: 'command', command: this.#answered });
  }

  goOnline() {
    const { WebSocket, origin, token, name } = this.kit;
    const socket = new WebSocket(origin + SYNC_PATH, [SUBPROTOCOL, token]);
    this.#socket = socket;
    socket.on('open', () => {
      socket.send(firstStep);
      const hello = { protocol: PROTOCOL_VERSION, device: name, now: Date.now() };
      this.#send({ kind: 'hello', ...hello, cursor: this.#cursor });
      for (const command of this.#outbox.values()) this.#send({ kind: 'command', command });
    });
    socket.on('frame', (frame) => socket === this.#socket && this.#take(frame));
    socket.on('close', (code) => {
      if (socket !== this.#socket) return;
      if (code >= 4000) this.kit.report(`It was sent away with code ${code}.`);
      this.#isLevel = false;
      setTimeout(() => socket === this.#socket && this.goOnline(), RETRY_MILLISECONDS);
    });
  }

  goOffline() {
    this.#socket?.terminate();
    [this.#socket, this.#isLevel] = [undefined, false];
  }

  close() {
    this.goOffline();
  }

  #send(message) {
    const socket = this.#socket;
    if (socket?.readyState === this.kit.WebSocket.OPEN) socket.send(encodeDeviceMessage(message));
  }

  #take(frame) {
    for (const delta of frame.deltas ?? []) this.#applyDelta(delta);
    for (const whole of frame.wholes ?? []) this.#put(whole);
    for (const id of frame.removed ?? []) for (const held of this.#held.values()) held.delete(id);
    for (const { id } of frame.inbox ?? []) this.#inbox.add(id);
    for (const { command } of frame.verdicts ?? []) {
      this.#answered = this.#outbox.get(command) ?? this.#answered;
      this.#outbox.delete(command);
    }
    if (frame.cursor) [this.#cursor, this.#isLevel] = [frame.cursor, frame.complete === true];
    if (frame.through !== undefined) this.#cursor = advance(this.#cursor, frame.through);
  }

  #applyDelta({ head, update }) {
    const held = [...this.#held.values()].find((it) => it.has(head.id))?.get(head.id);
    const next = held?.document.version === head.version - 1 && applyUpdate(held.state, update);
    if (!next) {
      return this.kit.report(`Version ${head.version} of ${head.id} does not fit its copy.`);
    }
    this.#put({ document: { ...held.document, ...head, fields: next.values }, state: next.state });
  }

  /** The state is copied out of its frame, which it would otherwise keep in memory. */
  #put({ document, state }) {
    const held = this.#held.get(document.type) ?? new Map();
    this.#held.set(document.type, held.set(document.id, { document, state: state.slice() }));
  }
}
