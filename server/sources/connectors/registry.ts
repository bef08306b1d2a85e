import type { Connector } from '#shared/model/connectors';
import type { Lister } from './connector';

// Each is loaded at its first use, so that a server pays for none that its app does not have.
export const listers: { [Kind in Connector['kind']]: () => Promise<Lister<Kind>> } = {
  http: async () => (await import('./http')).listHttp,
  spreadsheet: async () => (await import('./spreadsheet')).listSpreadsheet,
  folder: async () => (await import('./folder')).listFolder,
  sql: async () => (await import('./sql')).listRows,
  docket: async () => (await import('./docket')).listDocuments,
};
