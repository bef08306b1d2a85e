import * as z from 'zod';
import { requestTemplate } from './request-template';
import { connectionName, template } from './settings';

const given = z.string().trim().min(1);

const key = given.describe(
  'The value that identifies an item, such as `id`. Put commas between several.',
);

const folder = z.strictObject({
  kind: z.literal('folder'),
  path: given.describe('A folder on the server, under one of DOCKET_ALLOW_FOLDERS.'),
  names: given.default('*').describe('Which files, such as `*.txt, report-*.json`.'),
  nested: z.boolean().default(true).describe('Also lists the folders inside it.'),
  content: z
    .enum(['none', 'text', 'json'])
    .default('none')
    .describe("Reads each file into the item's `content`."),
});

const spreadsheet = z.strictObject({
  kind: z.literal('spreadsheet'),
  path: given.describe('A CSV or XLSX file on the server, under one of DOCKET_ALLOW_FOLDERS.'),
  sheet: given.optional().describe('Needed if a workbook has several that are alike.'),
  key: given.describe('The column that identifies a row. Put commas between several.'),
  columns: given
    .optional()
    .describe('Other columns that must be there. Capitals and spaces in a heading may differ.'),
  numbers: given.optional().describe('The columns to read as numbers, such as `1.234,50`.'),
  dates: given.optional().describe('The columns to read as dates, such as `31/12/2027`.'),
  decimal: z.enum(['point', 'comma']).optional().describe('For numbers that could be either.'),
  dateOrder: z.enum(['dmy', 'mdy', 'ymd']).optional().describe('For dates that could be either.'),
});

const http = z.strictObject({
  kind: z.literal('http'),
  url: requestTemplate.shape.url,
  key,
  items: given
    .optional()
    .describe('Where an answer has its list, such as `data.rows`, unless it is the list itself.'),
  method: z.enum(['GET', 'POST']).optional().describe('If left out, POST where there is a body.'),
  headers: requestTemplate.shape.headers,
  body: requestTemplate.shape.body,
  paging: z
    .enum(['link', 'next', 'cursor', 'page', 'offset'])
    .default('link')
    .describe(
      'How to get more: by the Link header if there is one, by an address or a cursor in the answer, or by counting pages or items until an answer is empty.',
    ),
  next: given.optional().describe('Where an answer has the next address or cursor.'),
  parameter: given
    .optional()
    .describe('The query parameter for the cursor, page or offset. If left out, that word.'),
  firstPage: z.int().nonnegative().default(1).describe('The number of the first page.'),
  total: given
    .optional()
    .describe('Where an answer says how many items there are. A listing that falls short fails.'),
});

const sql = z.strictObject({
  kind: z.literal('sql'),
  connection: connectionName.describe("One of the app's connections."),
  query: given.describe('A SELECT statement. Each row is an item.'),
  key: given.describe('The column that identifies a row. Put commas between several.'),
});

const docket = z.strictObject({
  kind: z.literal('docket'),
  url: template.optional().describe("The other server's address. If left out, this server."),
  secret: given.optional().describe('The secret that holds an API token of the other server.'),
  type: given.describe('The type of the documents.'),
  filter: given.optional().describe('Which of them, such as `status = "approved"`.'),
  key: given.default('_id').describe('The field that identifies a document.'),
});

export const connector = z.discriminatedUnion('kind', [http, spreadsheet, folder, sql, docket]);

export type Connector = z.output<typeof connector>;
export type ConnectorOf<Kind> = Extract<Connector, { kind: Kind }>;

interface ConnectorType {
  readonly label: string;
  readonly summary: string;
  readonly schema: z.ZodObject;
}

export const CONNECTOR_TYPES: Record<Connector['kind'], ConnectorType> = {
  http: { label: 'HTTP API', summary: 'A list in JSON, page by page.', schema: http },
  spreadsheet: {
    label: 'Spreadsheet',
    summary: 'The rows of a CSV or XLSX file.',
    schema: spreadsheet,
  },
  folder: { label: 'Folder', summary: 'The files in a folder.', schema: folder },
  sql: { label: 'SQL query', summary: 'The rows of a query in another database.', schema: sql },
  docket: {
    label: 'Docket',
    summary: 'The documents of another Docket server, or of this one.',
    schema: docket,
  },
};
