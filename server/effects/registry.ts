import type { Caller, Channel } from './effect';

// Each is loaded at its first use, so that a server pays for none that its app does not have.

export const callers: Readonly<Record<string, () => Promise<Caller>>> = {
  http: async () => (await import('./http-call')).callHttp,
  file: async () => (await import('../sources/write-file')).publishFile,
  sql: async () => (await import('./sql-call')).callSql,
};

export const channels: Readonly<Record<string, () => Promise<Channel>>> = {
  email: async () => (await import('./email')).deliverEmail,
  sms: async () => (await import('./sms')).deliverSms,
  notification: async () => (await import('./notification')).deliverNotification,
  account: async () => (await import('./account')).changeAccount,
};
