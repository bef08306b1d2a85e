import { pino, type Logger } from 'pino';

export type Log = Logger;

export interface LogOptions {
  readonly logLevel?: 'debug' | 'info' | 'warn' | 'error';
  /** Without one, a terminal gets text and anything else JSON. */
  readonly logFormat?: 'json' | 'text';
}

export const NO_LOG: Log = pino({ enabled: false }, { write: () => undefined });

/** The console is the way out because it survives a full disk and a closed pipe. */
export function openLog(options: LogOptions, write: (line: string) => void = console.error): Log {
  const format = options.logFormat ?? (process.stderr.isTTY ? 'text' : 'json');
  return pino(
    {
      level: options.logLevel ?? 'info',
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
    },
    { write: (line) => write(format === 'json' ? line.trimEnd() : readable(line)) },
  );
}

function readable(line: string): string {
  const { time, level, msg, stack = [], ...fields } = JSON.parse(line);
  const pairs = Object.entries(fields).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
  const head = [new Date(time).toLocaleTimeString('en-GB'), level.toUpperCase().padEnd(5), msg];
  return [[...head, ...pairs].join(' '), ...stack].join('\n    at ');
}
