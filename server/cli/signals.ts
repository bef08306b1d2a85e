import { constants } from 'node:os';
import type { Log } from '../operations/log';

/** Under `npm start`, one Ctrl-C arrives twice: from the terminal, and passed on by npm. */
const ECHO_MILLISECONDS = 500;

/** Resolves at the first signal to stop. A second one ends the process at once. */
export function stopSignal(log: Log): Promise<NodeJS.Signals> {
  let firstAt: number | undefined;
  return new Promise((resolve) => {
    function hear(signal: NodeJS.Signals): void {
      firstAt ??= performance.now();
      if (performance.now() - firstAt < ECHO_MILLISECONDS) return resolve(signal);
      log.warn({ signal }, 'A second signal has ended the server.');
      process.exit(128 + constants.signals[signal]);
    }
    process.on('SIGTERM', hear).on('SIGINT', hear);
  });
}
