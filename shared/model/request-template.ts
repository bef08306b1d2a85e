import * as z from 'zod';
import type { Escape } from '../expressions/template';
import { HTTP_METHODS, type HttpRequest } from './http';
import { roles, template } from './settings';

const headers = z
  .record(z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/), z.string(), {
    error: ({ code }) => (code === 'invalid_key' ? 'This cannot be the name of a header' : null),
  })
  .register(roles, { role: 'templates' });

/** A request with `{{ }}` in it, as REST Call and the SMS gateway have. */
export const requestTemplate = z.strictObject({
  method: z
    .enum(HTTP_METHODS)
    .optional()
    .describe('If left out, POST where there is a body, and otherwise GET.'),
  url: template.describe('The address. Values in it are percent-encoded.'),
  headers: headers.default({}).describe('By name.'),
  body: template
    .optional()
    .describe(
      'Values in it are escaped for its `Content-Type`, which is JSON if the body looks like it.',
    ),
});

type RequestTemplate = z.output<typeof requestTemplate>;

export type Render = (source: string, escape?: Escape) => Promise<string> | string;

/** The start of an object or a list, unlike that of `{{x}}` or `[urgent]`. */
const JSON_START = /^\s*(\{\s*["}]|\[\s*(["[\]{\d-]|true|false|null))/;

export async function renderRequest(source: RequestTemplate, render: Render): Promise<HttpRequest> {
  const { body, method = body === undefined ? 'GET' : 'POST' } = source;
  const url = await render(source.url, 'url');
  const headers: Record<string, string> = {};
  for (const [name, value] of Object.entries(source.headers)) {
    headers[name.toLowerCase()] = await render(value, 'header');
  }
  if (body === undefined) return { method, url, headers };

  const type = (headers['content-type'] ??= JSON_START.test(body)
    ? 'application/json'
    : 'text/plain; charset=utf-8');
  return { method, url, headers, body: await render(body, escapeFor(type)) };
}

function escapeFor(contentType: string): Escape {
  if (/json/i.test(contentType)) return 'json';
  if (/x-www-form-urlencoded/i.test(contentType)) return 'form';
  return /xml|html/i.test(contentType) ? 'html' : 'text';
}
