// A real server as a process of its own, which tells its parent what only it can know.

import { appendFileSync, rmSync, statfsSync } from 'node:fs';
import { join } from 'node:path';
import { startServer } from '../../../server/start';

const options = JSON.parse(process.argv[2]);
const filler = join(options.data, 'filler');
const faults = [];
const report = (error) => faults.push(error.code ?? error.stack);
const server = await startServer({ ...options, report, port: 0 });

const orders = {
  peakMegabytes: () => process.resourceUsage().maxRSS / 1024,
  faults: () => faults.splice(0),
  damage: ({ reader } = server.core.database) => reader.all(reader.dialect.damage),
  /** Leaves so many bytes free. Only for a disk of the test's own. */
  fill(spare) {
    const { bavail, bsize, blocks } = statfsSync(options.data);
    if (blocks * bsize > 64 * 1024 * 1024) throw new Error('This is not a small disk.');
    appendFileSync(filler, Buffer.alloc(Math.max(0, bavail * bsize - spare)));
  },
  makeRoom: () => rmSync(filler),
};

process.on('disconnect', () => process.exit());
process.on('message', async ([name, ...inputs]) => process.send([await orders[name](...inputs)]));
process.send([server.url]);
