import * as decoding from 'lib0/decoding';
import { messageYjsSyncStep1 } from 'y-protocols/sync';
import * as Y from 'yjs';
import { nestsWithin, type Json } from '#shared/model/document';
import { MAX_JSON_NESTING } from '#shared/model/limits';
import type { User } from '#shared/model/user';
import { DOCKET, readJson, YJS_SYNC } from '#shared/protocol/codec';
import { CLOSE, deviceMessage, PROTOCOL_VERSION, type Hello } from '#shared/protocol/messages';
import type { Core } from '../core';
import { Presence } from '../devices/presence';
import { Downstream } from './downstream';
import type { Link } from './link';
import { Upstream } from './upstream';

/** One device's connection. It opens with Yjs's first sync step and a hello, in that order. */
export class Session {
  downstream: Downstream | undefined;
  presence: Presence | undefined;
  #upstream: Upstream | undefined;
  #stateVector: Uint8Array | undefined;

  constructor(
    readonly core: Core,
    readonly link: Link,
    readonly tokenId: string,
    readonly onReader: (user: User) => void,
  ) {}

  receive(data: Uint8Array): void {
    if (!this.link.isOpen) return;
    try {
      this.#read(data);
    } catch {
      this.link.close(CLOSE.malformed, 'A message could not be read.');
    }
  }

  /** A device's Yjs updates are never applied: the server alone writes, having the last word. */
  #read(data: Uint8Array): void {
    const decoder = decoding.createDecoder(data);
    const kind = decoding.readVarUint(decoder);
    const isFirstStep = kind === YJS_SYNC && decoding.readVarUint(decoder) === messageYjsSyncStep1;
    if (isFirstStep && !this.#stateVector) {
      const stateVector = decoding.readVarUint8Array(decoder);
      this.#stateVector = Y.encodeStateVector(Y.decodeStateVector(stateVector));
      this.link.keep(this.#stateVector);
    }
    if (kind !== DOCKET) return;

    const json = readJson(decoder) as Partial<Hello>;
    if (json.kind === 'hello' && json.protocol !== PROTOCOL_VERSION) {
      return Number(json.protocol) > PROTOCOL_VERSION
        ? this.link.close(CLOSE.ahead, 'This server needs an upgrade.')
        : this.link.close(CLOSE.outdated, 'This device needs an update.');
    }
    if (!nestsWithin(MAX_JSON_NESTING, json as Json)) {
      return this.link.close(
        CLOSE.malformed,
        `This may be nested at most ${MAX_JSON_NESTING} deep.`,
      );
    }
    const message = deviceMessage.parse(json);
    if (message.kind === 'hello' && this.#stateVector && !this.#upstream) {
      this.link.keep(data);
      this.#start(message, this.#stateVector);
    } else if ((message.kind === 'command' || message.kind === 'givenBack') && this.#upstream) {
      this.#upstream.accept(message, data);
    } else if (message.kind === 'report' && this.presence) {
      this.presence.take(message.report);
    } else {
      this.link.close(CLOSE.malformed, 'A message came out of turn.');
    }
  }

  #start(hello: Hello, stateVector: Uint8Array): void {
    const downstream = new Downstream(this.core, this.link, hello, stateVector, this.onReader);
    this.downstream = downstream;
    this.#upstream = new Upstream(this.core, this.link, hello, (it) => downstream.repeat(it));
    const signIn = { username: this.link.username, token: this.tokenId };
    this.presence = new Presence(this.core, signIn, hello);
    downstream.catchUp();
  }
}
