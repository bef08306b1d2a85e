import { FaultLog } from '../faults';
import { openLog } from '../log';

/** A log whose lines a test can read. `log` and `report` are a server's options. */
export function keepLog(logLevel = 'info') {
  const lines = [];
  const log = openLog({ logLevel, logFormat: 'json' }, (line) => lines.push(JSON.parse(line)));
  return { lines, log, report: new FaultLog(log).report };
}
