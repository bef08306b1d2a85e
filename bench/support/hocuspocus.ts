import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { WebSocket } from 'ws';
import type * as Y from 'yjs';
import { installPeer } from './peers';
import { startService, type Service } from './service';

const PACKAGES = ['@hocuspocus/server@4.8.0', '@hocuspocus/provider@4.8.0', 'yjs@13.6.33'];

const SERVER = `import { Server } from '@hocuspocus/server';
  const server = new Server({ address: '127.0.0.1', port: 0, quiet: true });
  await server.listen();
  console.log('http://127.0.0.1:' + server.address.port);`;

interface Provider {
  readonly document: Y.Doc;
  destroy(): void;
}

/** One shared map, with no permissions and no storage. */
export interface Hocuspocus extends Service {
  join(): Promise<Y.Map<number>>;
}

export async function startHocuspocus(): Promise<Hocuspocus> {
  const folder = installPeer(PACKAGES);
  const [server, client] = [join(folder, 'server.mjs'), join(folder, 'client.mjs')];
  writeFileSync(server, SERVER);
  writeFileSync(client, `export * from '@hocuspocus/provider';`);
  const { HocuspocusProvider } = await import(pathToFileURL(client).href);
  const service = await startService(server, []);
  const providers: Provider[] = [];
  const settings = { url: service.url.replace('http', 'ws'), name: 'orders', awareness: null };

  return {
    ...service,
    join: () =>
      new Promise((resolve) => {
        const provider: Provider = new HocuspocusProvider({
          ...settings,
          WebSocketPolyfill: WebSocket,
          onSynced: () => resolve(provider.document.getMap('orders')),
        });
        providers.push(provider);
      }),
    stop() {
      for (const provider of providers) provider.destroy();
      return service.stop();
    },
  };
}
