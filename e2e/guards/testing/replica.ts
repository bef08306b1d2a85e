import { onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { Device } from '../../sync/testing/device';

/** A real replica on a real socket. `heard` has all the bytes that it is sent. */
export async function openDevice({ url, token = 'none' }, user) {
  const heard = [];
  class Socket extends WebSocket {
    constructor(address, protocols) {
      super(url.replace('http', 'ws') + new URL(address).pathname, protocols);
      this.on('message', (bytes) => heard.push(Buffer.from(bytes)));
    }
  }
  const world = {
    server: { issueToken: () => token, users: new Map([[user.username, user]]), now: Date.now() },
    network: { socketClassFor: () => Socket, wires: [] },
    errors: [],
    emit: () => undefined,
  };
  const device = new Device(world, user.username);
  const { replica } = await device.openTab();
  onTestFinished(() => device.kill());

  function until(holds) {
    return new Promise((resolve) => {
      const look = () => holds(replica) && resolve();
      replica.subscribe(look);
      look();
    });
  }
  return { device, replica, heard, until };
}
