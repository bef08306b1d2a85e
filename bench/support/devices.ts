import { EventEmitter, once } from 'node:events';
import * as decoding from 'lib0/decoding';
import * as encoding from 'lib0/encoding';
import { WebSocket } from 'ws';
import { readSyncStep2, writeSyncStep1 } from 'y-protocols/sync';
import * as Y from 'yjs';
import type { Command, Verdict } from '#shared/model/command';
import { DOCKET, encodeDeviceMessage, readFrame, YJS_SYNC } from '#shared/protocol/codec';
import { advance, PROTOCOL_VERSION, SUBPROTOCOL, SYNC_PATH } from '#shared/protocol/messages';
import type { Cursor, Frame } from '#shared/protocol/messages';
import { Client } from '../../server/testing/client';
import type { Docket } from './docket';

/** Speaks the sync protocol, and keeps nothing but the app and its cursor. */
export class Device extends EventEmitter<{ frame: [Frame] }> {
  /** Of the messages in both directions. */
  bytes = 0;
  readonly #app = new Y.Doc();
  #cursor: Cursor | undefined;
  #socket: WebSocket | undefined;

  constructor(
    readonly url: string,
    readonly token: string,
    readonly name: string,
  ) {
    super();
  }

  /** Resolves once it is caught up. */
  async connect(outbox: readonly Command[] = []): Promise<void> {
    const socket = new WebSocket(this.url + SYNC_PATH, [SUBPROTOCOL, this.token]);
    this.#socket = socket.on('message', (data: Buffer) => this.#receive(data));
    await once(socket, 'open');
    const hello = { protocol: PROTOCOL_VERSION, device: this.name, now: Date.now() };
    this.#send(
      encoding.encode((encoder) => {
        encoding.writeVarUint(encoder, YJS_SYNC);
        writeSyncStep1(encoder, this.#app);
      }),
    );
    this.#send(encodeDeviceMessage({ kind: 'hello', ...hello, cursor: this.#cursor }));
    for (const command of outbox) this.#send(encodeDeviceMessage({ kind: 'command', command }));
    await this.until(({ complete }) => complete === true);
  }

  until(isLast: (frame: Frame) => boolean): Promise<void> {
    return new Promise((resolve) => {
      const hear = (frame: Frame): void => {
        if (isLast(frame)) resolve(void this.off('frame', hear));
      };
      this.on('frame', hear);
    });
  }

  /** Resolves with the command's verdict. */
  async ask(command: Command): Promise<Verdict | undefined> {
    let verdict: Verdict | undefined;
    this.#send(encodeDeviceMessage({ kind: 'command', command }));
    await this.until(({ verdicts = [] }) => {
      verdict = verdicts.find((it) => it.command === command.id);
      return verdict !== undefined;
    });
    return verdict;
  }

  /** Connects, catches up and leaves. Gives how many documents or inbox entries that brought. */
  async pull(kind: 'wholes' | 'inbox'): Promise<number> {
    let count = 0;
    const hear = (frame: Frame): void => void (count += frame[kind]?.length ?? 0);
    await this.on('frame', hear).connect();
    this.off('frame', hear).disconnect();
    return count;
  }

  /** The same user on another device, which holds nothing yet. */
  blank(): Device {
    return new Device(this.url, this.token, `${this.name}-blank`);
  }

  disconnect(): void {
    this.#socket?.terminate();
  }

  #send(data: Uint8Array): void {
    this.bytes += data.length;
    this.#socket?.send(data);
  }

  #receive(data: Uint8Array): void {
    this.bytes += data.length;
    const decoder = decoding.createDecoder(data);
    if (decoding.readVarUint(decoder) !== DOCKET) {
      decoding.readVarUint(decoder);
      return readSyncStep2(decoder, this.#app, null);
    }
    const frame = readFrame(decoder);
    this.#cursor = frame.cursor ?? this.#cursor;
    if (this.#cursor && frame.through) this.#cursor = advance(this.#cursor, frame.through);
    this.emit('frame', frame);
  }
}

export async function addUsers({ admin }: Docket, usernames: string[], group = ''): Promise<void> {
  const rows = usernames.map((username) => `${username},${group}`);
  await admin.call('POST', '/users/import', ['username,groups', ...rows].join('\n'));
}

export async function enrol({ admin, url }: Docket, username: string): Promise<Device> {
  const link = await admin.call('POST', '/enrolments', { username });
  const { token } = await new Client(url).call('POST', '/enrol', { token: link.token });
  return new Device(url.replace('http', 'ws'), token, username);
}

/** Each belongs to a user of its own, in the group `staff`, and has been through its first sync. */
export async function connectedDevices(docket: Docket, count: number): Promise<Device[]> {
  const usernames = Array.from({ length: count }, (_, index) => `worker${index}`);
  await addUsers(docket, usernames, 'staff');
  const devices: Device[] = [];
  for (const username of usernames) devices.push(await enrol(docket, username));
  for (const device of devices) await device.connect();
  return devices;
}
