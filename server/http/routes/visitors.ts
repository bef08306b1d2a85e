import * as z from 'zod';
import { rightsOn } from '#shared/access/rights';
import { answers, values } from '#shared/model/command';
import { Refusal } from '#shared/model/problem';
import type { User } from '#shared/model/user';
import type { Visit } from '#shared/model/visitor';
import type { Config } from '../../commit/config';
import type { Connection } from '../../store/database';
import { findDocument } from '../../store/documents';
import { revokeVisitor, visitorsBy, type VisitorRecord } from '../../store/visitors';
import { pageFor } from '../../visitors/page';
import { titlesSeen } from '../../visitors/references';
import { AUDITED, FOR_VISITORS_TOO, type Api, type Services } from '../api';
import { planRequest } from '../commands';
import { answering, write } from '../writes';

const VISITORS = '/documents/:type/:id/visitors';

const params = z.object({ type: z.string(), id: z.string() });
const list = { summary: "A document's visitors", params };
const revoke = {
  summary: "Revoke a visitor's link",
  params: params.extend({ visitor: z.string() }),
};
const open = { summary: "The document of a visitor's link, whose token is sent as the bearer" };

const send = {
  summary: 'Save that document, or run an action on it, as its visitor',
  body: z.strictObject({
    action: z.string().optional(),
    fields: values.optional(),
    base: values.optional(),
    answers: answers.optional(),
    seenVersion: z.int().nonnegative(),
  }),
};

export function visitorRoutes(api: Api, { core }: Services): void {
  const config = FOR_VISITORS_TOO;
  const { reader } = core.database;

  api.get('/visit', { schema: open, config }, async ({ caller: { user } }) => {
    const { id, document: documentId } = visitOf(user);
    const { app } = core.committer.config;
    const document = await findDocument(reader, documentId);
    const rights = document && rightsOn(app, user, document);
    const [visitor] = await visitorsBy(reader, 'id', id);
    if (!rights || !visitor) {
      throw new Refusal('not_found', 'There is nothing more for you to do here.');
    }
    const { name, expiresAt } = visitor;
    const titles = await titlesSeen(reader, app, user, { document, rights });
    return { visitor: { name, expiresAt }, ...pageFor(app, user, document, rights, titles) };
  });

  api.post('/visit', { schema: send, config }, ({ caller: { user }, body }, reply) => {
    const { type, document } = visitOf(user);
    const command = { ...body, kind: body.action ? 'act' : 'edit', type, document } as const;
    return write(core, reply, (identity) =>
      planRequest(core, user, command, ({ verdict }) => ({ messages: verdict.messages }), identity),
    );
  });

  api.get(VISITORS, { schema: list }, async ({ caller, params: { id } }) => ({
    visitors: await visitorsSeen(reader, core.committer.config, caller.user, id),
  }));

  api.delete(
    `${VISITORS}/:visitor`,
    { schema: revoke, config: AUDITED },
    ({ caller: { user }, params }, reply) =>
      write(core, reply, () =>
        answering(async (transaction) => {
          const visitors = await visitorsSeen(transaction.sql, transaction.config, user, params.id);
          const visitor = visitors.find(({ id }) => id === params.visitor);
          if (!visitor) throw new Refusal('not_found', 'There is no such visitor.');
          await revokeVisitor(transaction.sql, visitor.id, user.username);
          transaction.nextSeq();
          return { ...visitor, revokedBy: visitor.revokedBy ?? user.username };
        }),
      ),
  );
}

function visitOf({ visit }: User): Visit {
  if (!visit) throw new Refusal('forbidden', "This takes the token of a visitor's link.");
  return visit;
}

/** A visitor's name may come from a hidden field, so only admins and whoever added one see it. */
async function visitorsSeen(
  sql: Connection,
  { app }: Config,
  user: User,
  id: string,
): Promise<VisitorRecord[]> {
  const document = await findDocument(sql, id);
  if (!document || !rightsOn(app, user, document)) {
    throw new Refusal('not_found', 'There is no such document for you to see.');
  }
  const visitors = await visitorsBy(sql, 'document', id);
  return visitors
    .filter(({ addedBy }) => user.admin || addedBy === user.username)
    .sort((a, b) => (a.addedAt < b.addedAt ? -1 : 1));
}
