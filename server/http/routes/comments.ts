import * as z from 'zod';
import { instant } from '../answers';
import type { Api, Services } from '../api';
import { planRequest } from '../commands';
import { readDocument, readingOf } from '../reading';
import { write } from '../writes';

const params = z.object({ type: z.string(), id: z.string() });
const comment = z.object({ id: z.string(), by: z.string(), at: instant, text: z.string() });

const list = {
  summary: "A document's comments, oldest first",
  params,
  response: { 200: z.object({ comments: z.array(comment) }) },
};

const add = {
  summary: 'Comment on a document that you can see',
  params,
  body: z.strictObject({ text: z.string() }),
  response: { 200: comment },
};

export function commentRoutes(api: Api, { core }: Services): void {
  const COMMENTS = '/documents/:type/:id/comments';

  api.get(COMMENTS, { schema: list }, async ({ caller, params }) => {
    const reading = await readingOf(core, caller.user, params.type);
    const document = await readDocument(core, reading, params.id);
    return { comments: document.comments ?? [] };
  });

  api.post(COMMENTS, { schema: add }, ({ caller, params: { type, id }, body }, reply) => {
    const command = { kind: 'comment', type, document: id, comment: body.text } as const;
    return write(core, reply, (identity) =>
      planRequest(
        core,
        caller.user,
        command,
        ({ document }) => document?.comments?.at(-1),
        identity,
      ),
    );
  });
}
