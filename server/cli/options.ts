import { InvalidArgumentError, Option } from 'commander';
import { DEFAULT_LIMITS, type Limits } from '#shared/model/limits';
import { labelOf } from '#shared/model/names';
import { Refusal } from '#shared/model/problem';
import { faultInCron } from '#shared/publish/check-schedule';
import type { DataOptions } from '../data-folder';

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const number = /^\d+$/.test(text.trim()) ? Number(text) : NaN;
    if (number >= least && number <= most) return number;
    throw new InvalidArgumentError(`Expected a whole number from ${least} to ${most}.`);
  };
}

function nonEmpty(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It may not be empty.');
  return text;
}

/** `--trust-proxy` can also be given as DOCKET_TRUST_PROXY. */
function setting(flag: string, value: string, description: string): Option {
  const variable = `DOCKET_${flag.replaceAll('-', '_').toUpperCase()}`;
  return new Option(`--${flag} <${value}>`, description).env(variable);
}

export const data = setting('data', 'folder', 'the folder for the database')
  .argParser(nonEmpty)
  .default('./docket-data');

export const port = setting('port', 'number', 'the port to listen on; 0 takes a free one')
  .argParser(wholeNumber(0, 65_535))
  .default(8080);

// An empty host would mean every interface.
export const host = setting('host', 'address', 'the address to listen on')
  .argParser(nonEmpty)
  .default('127.0.0.1');

export const trustProxy = setting(
  'trust-proxy',
  'addresses',
  'proxies whose X-Forwarded-For header is believed',
);

function origin(text: string): string {
  const url = /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
  if (url?.pathname === '/') return url.origin;
  throw new InvalidArgumentError(
    'Expected an address with no path, such as https://docket.example.com.',
  );
}

export const publicUrl = setting(
  'public-url',
  'address',
  'where people reach the server, for links',
).argParser(origin);

function hostList(text: string): string[] {
  const hosts = text.split(/[\s,]+/).filter(Boolean);
  const wrong = hosts.find((host) => /[/*@?#]/.test(host) || !URL.canParse(`http://${host}`));
  if (wrong === undefined) return hosts;
  throw new InvalidArgumentError(`Expected a host, host:port or [IPv6 address], not "${wrong}".`);
}

export const allowHosts = setting(
  'allow-hosts',
  'hosts',
  'private hosts that rules may call, with commas between',
).argParser(hostList);

export const allowFolders = setting(
  'allow-folders',
  'folders',
  'folders that sources may read and pipelines may write, with commas between',
).argParser((text) => text.split(',').flatMap((folder) => folder.trim() || []));

const SHORTEST_KEY = 32;

/** Has no flag, since anyone on the machine can read a command line. */
function secretKey(): string | undefined {
  const key = process.env.DOCKET_SECRET_KEY?.trim() || undefined;
  if (key === undefined || key.length >= SHORTEST_KEY) return key;
  throw new Refusal('invalid', `DOCKET_SECRET_KEY needs at least ${SHORTEST_KEY} characters.`);
}

/** These have no flag, since they may hold a password. */
function urlIn(variable: string, shape: RegExp, example: string): string | undefined {
  const url = process.env[variable]?.trim() || undefined;
  if (url === undefined || (shape.test(url) && URL.canParse(url))) return url;
  throw new Refusal('invalid', `${variable} must look like ${example}.`);
}

function databaseUrl(): string | undefined {
  const example = 'postgres://user:password@host/database';
  return urlIn('DOCKET_DATABASE_URL', /^postgres(ql)?:\/\/./i, example);
}

function filesUrl(): string | undefined {
  const example = 'https://key:secret@host/bucket?region=name';
  return urlIn('DOCKET_FILES_URL', /^https?:\/\/[^/]+:[^/]+@[^/]+\/[^/?]/i, example);
}

export function smtpUrl(): string | undefined {
  return urlIn('DOCKET_SMTP_URL', /^smtps?:\/\/./i, 'smtp://user:password@host:587');
}

/** What every command needs, beside the data folder, to open the same installation. */
export function storage(): DataOptions {
  return { key: secretKey(), databaseUrl: databaseUrl(), filesUrl: filesUrl() };
}

export const mailFrom = setting(
  'mail-from',
  'address',
  'the sender of email through DOCKET_SMTP_URL',
);

export const tls = [
  setting('tls-cert', 'file', 'a certificate with its chain, to speak HTTPS'),
  setting('tls-key', 'file', 'its key'),
];

export const operations = [
  setting('log-level', 'level', 'the least to log; debug adds a line for each request')
    .choices(['debug', 'info', 'warn', 'error'])
    .default('info'),
  setting('log-format', 'format', 'if not text on a terminal and JSON elsewhere').choices([
    'json',
    'text',
  ]),
  setting('metrics-port', 'number', 'a port for Prometheus metrics').argParser(
    wholeNumber(0, 65_535),
  ),
  setting('metrics-host', 'address', 'the address for metrics')
    .argParser(nonEmpty)
    .default('127.0.0.1'),
  setting('drain-seconds', 'number', 'how long to go on serving after a signal to stop')
    .argParser(wholeNumber(0, 3_600))
    .default(0),
  setting('stop-seconds', 'number', 'how long work under way then gets to finish')
    .argParser(wholeNumber(1, 3_600))
    .default(20),
];

function cron(text: string): string {
  const fault = faultInCron(text);
  if (fault === undefined) return text;
  throw new InvalidArgumentError(`${fault}.`);
}

export const backups = [
  setting('backup-schedule', 'cron', 'when to make backups, in the app’s time zone').argParser(
    cron,
  ),
  setting('backup-folder', 'folder', 'where to put them, if not in the data folder').argParser(
    nonEmpty,
  ),
  setting('backup-keep', 'number', 'how many of them to keep, if not 7').argParser(
    wholeNumber(1, 10_000),
  ),
];

export const limits = new Map(
  (Object.keys(DEFAULT_LIMITS) as (keyof Limits)[]).map((name) => {
    const flag = `limit-${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
    const option = setting(flag, 'number', `the limit on ${labelOf({ name }).toLowerCase()}`)
      .argParser(wholeNumber(1, Number.MAX_SAFE_INTEGER))
      .default(DEFAULT_LIMITS[name])
      .helpGroup('Limits:');
    return [name, option];
  }),
);

const WITHOUT_FLAG = ['ADMIN_PASSWORD', 'SECRET_KEY', 'DATABASE_URL', 'FILES_URL', 'SMTP_URL'];

/** Every variable that a command with these options reads. */
export function variablesOf(settings: readonly Option[]): string[] {
  return [
    ...settings.flatMap((it) => it.envVar ?? []),
    ...WITHOUT_FLAG.map((it) => `DOCKET_${it}`),
  ];
}

export function limitsIn(values: Record<string, unknown>): Partial<Limits> {
  const given = [...limits].map(([name, option]) => [name, values[option.attributeName()]]);
  return Object.fromEntries(given);
}
