import type { Values } from '#shared/model/document';
import type { HistoryEntry } from '#shared/model/history';
import type { RestDocument } from '../http/reading';

type Reference = Pick<RestDocument, 'type' | 'id'>;

export interface Reply {
  readonly status: number;
  readonly headers: Headers;
  /** Parsed JSON, of whatever shape the test expects. */
  readonly body: ReturnType<typeof JSON.parse>;
}

export function pathOf({ type, id }: Reference): string {
  return `/documents/${type}/${id}`;
}

/** One user's calls to the REST API. Paths leave out `/api`. */
export class Client {
  constructor(
    readonly url: string,
    readonly token?: string,
  ) {}

  /** Gives any answer. Text and bytes are sent as they are, and anything else as JSON. */
  async send(method: string, path: string, body?: unknown, headers = {}): Promise<Reply> {
    const isJson = body !== undefined && typeof body !== 'string' && !(body instanceof Uint8Array);
    const response = await fetch(`${this.url}/api${path}`, {
      method,
      headers: {
        // A kept connection could be one to a server that has since restarted.
        connection: 'close',
        ...(this.token && { authorization: `Bearer ${this.token}` }),
        ...(isJson && { 'content-type': 'application/json' }),
        ...headers,
      },
      body: isJson ? JSON.stringify(body) : (body as BodyInit | undefined),
    });
    return { status: response.status, headers: response.headers, body: await response.json() };
  }

  /** This and all below give the body, and throw unless the status is 200. */
  async call(method: string, path: string, body?: unknown): Promise<Reply['body']> {
    const reply = await this.send(method, path, body);
    if (reply.status === 200) return reply.body;
    throw new Error(`${method} ${path} gave ${reply.status}: ${JSON.stringify(reply.body)}`);
  }

  publish(app: unknown): Promise<{ version: number }> {
    return this.call('PUT', '/app', app);
  }

  create(type: string, fields: Values = {}): Promise<RestDocument> {
    return this.call('POST', `/documents/${type}`, { fields });
  }

  read(document: Reference): Promise<RestDocument> {
    return this.call('GET', pathOf(document));
  }

  edit(document: Reference, fields: Values): Promise<RestDocument> {
    return this.call('PATCH', pathOf(document), { fields });
  }

  delete(document: Reference): Promise<RestDocument> {
    return this.call('DELETE', pathOf(document));
  }

  async act(document: Reference, action: string, body?: object): Promise<RestDocument> {
    return (await this.call('POST', `${pathOf(document)}/actions/${action}`, body)).document;
  }

  /** Every page. */
  async list(type: string, query: Record<string, string> = {}): Promise<RestDocument[]> {
    const documents: RestDocument[] = [];
    let cursor: string | null = '';
    while (cursor !== null) {
      const search = new URLSearchParams({ limit: '1000', ...query, cursor });
      const page: Reply['body'] = await this.call('GET', `/documents/${type}?${search}`);
      documents.push(...page.documents);
      cursor = page.next;
    }
    return documents;
  }

  async history(document: Reference): Promise<HistoryEntry[]> {
    return (await this.call('GET', `${pathOf(document)}/history`)).entries;
  }
}
