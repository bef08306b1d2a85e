import type { FastifyInstance, FastifySchemaCompiler } from 'fastify';
import type * as z from 'zod';
import { nestsWithin } from '#shared/model/document';
import { MAX_JSON_NESTING } from '#shared/model/limits';
import { Refusal } from '#shared/model/problem';
import { exactBody } from '../exact-json';

/** A missing body counts as an empty object. */
export const compileValidator: FastifySchemaCompiler<z.ZodType> =
  ({ schema, method, httpPart }) =>
  (input) => {
    const isSearch = method === 'GET' && httpPart === 'querystring';
    const { data, error } = schema.safeParse(isSearch ? withoutBlanks(input) : (input ?? {}));
    return error ? { error: refusalOf(error) } : { value: data };
  };

/** Forms and address templates send `limit=` for a value that was not filled in. */
function withoutBlanks(query: object): object {
  return Object.fromEntries(Object.entries(query).filter(([, value]) => value !== ''));
}

function refusalOf({ issues }: z.ZodError): Refusal {
  const sentences = issues.slice(0, 5).map(({ path, message }) => {
    const sentence = `${message.replace(/\.$/, '')}.`;
    return path.length > 0 ? `${path.join('.')}: ${sentence}` : sentence;
  });
  return new Refusal('invalid', sentences.join(' '), {
    field: issues[0]?.path.join('.') || undefined,
  });
}

/** A token is never sent unasked, so there is no forgery that a strict content type would stop. */
export function readBodiesAsJson(http: FastifyInstance): void {
  const parse = http.getDefaultJsonParser('error', 'error');
  http.removeAllContentTypeParsers();
  http.addContentTypeParser('*', { parseAs: 'string' }, (request, body: string, done) => {
    if (body.trim() === '') return done(null, {});
    void parse(request, body, (error, json) => {
      if (error) return done(error);
      if (nestsWithin(MAX_JSON_NESTING, json)) return done(null, exactBody(body, json));
      done(new Refusal('invalid', `This may be nested at most ${MAX_JSON_NESTING} deep.`));
    });
  });
}
