import * as z from 'zod';
import { documentAnswer, inboxAnswer } from '../answers';
import { BULKY, type Api, type Services } from '../api';
import { entriesFor, planSettling } from '../inbox';
import { write } from '../writes';

const list = {
  summary: "Other users' open entries that you may settle, oldest first",
  response: { 200: inboxAnswer },
};

const SUMMARIES = {
  apply: "Put an entry's values into its document, under your name",
  discard: 'Close an entry without applying it',
};

export function inboxRoutes(api: Api, { core }: Services): void {
  api.get('/inbox', { schema: list, config: BULKY }, async ({ caller }) => ({
    entries: await entriesFor(core, caller.user),
  }));

  for (const choice of ['apply', 'discard'] as const) {
    const schema = {
      summary: SUMMARIES[choice],
      params: z.object({ id: z.string() }),
      response: { 200: z.object({ document: documentAnswer.nullable() }) },
    };
    api.post(`/inbox/:id/${choice}`, { schema }, ({ caller, params }, reply) =>
      write(core, reply, (identity) =>
        planSettling(core, caller.user, params.id, choice, identity),
      ),
    );
  }
}
