import type * as z from 'zod';
import type { Context } from '../engine/context';
import { readDocument } from '../engine/documents';
import { deliver } from '../engine/effects';
import { makeReport } from '../engine/reports';
import type { Escape } from '../expressions/template';
import { DocumentValue, isEmpty, toJson, toText } from '../expressions/values';
import { filesOf } from '../files/file';
import type { App } from '../model/app';
import type { Document } from '../model/document';
import { delayUntilCommit, emailParts, type Email } from '../model/messages';
import { Refusal } from '../model/problem';
import { emailTemplateName, expression, listOf } from '../model/settings';
import { reportOrder, type ReportOrder } from '../reports/settings';
import { defineRule } from './rule';

type Parts = z.output<typeof emailParts>;

/** By the ending of an attachment's name. */
const FILE_ESCAPES = new Map<string | undefined, Escape>([
  ['csv', 'csv'],
  ['htm', 'html'],
  ['html', 'html'],
  ['json', 'json'],
  ['xml', 'html'],
]);

export const sendEmail = defineRule({
  label: 'Send Email',
  category: 'Messages',
  summary:
    'Sends an email after the commit, and files it with the document. What the rule leaves out comes from its stored `template`.',
  settings: {
    template: emailTemplateName.optional().describe('A stored template to start from.'),
    ...emailParts.shape,
    reports: listOf(reportOrder).describe('Reports of the document to make and attach.'),
    regarding: expression
      .optional()
      .describe('The document to file it with, or its id. If empty, the running document.'),
    delayInTransaction: delayUntilCommit,
  },
  onDevice: () => 'skip',
  check(rule, checker, { type }) {
    const { to, cc, bcc } = partsOf(rule, checker.app);
    if (!to && !cc && !bcc) checker.at('to').report('An email needs someone to go to');
    if (!type && rule.reports.length > 0) checker.at('reports').report('A report needs a document');
  },
  async run(rule, context) {
    const { label = 'Send Email', delayInTransaction } = rule;
    const message = await compose(partsOf(rule, context.run.app), context);
    message.files.push(...(await reportsFor(rule.reports, context)));
    const regarded = await documentIn(rule.regarding, context);
    deliver(context, rule, { channel: 'email', label, message, delayInTransaction }, regarded);
  },
});

function partsOf(rule: Parts & { template?: string }, app: App): Parts {
  const stored = app.definition.emailTemplates.find(({ name }) => name === rule.template);
  const attachments = [...(stored?.attachments ?? []), ...rule.attachments];
  return { ...stored, ...rule, attachments, files: [...(stored?.files ?? []), ...rule.files] };
}

async function documentIn(
  source: string | undefined,
  context: Context,
): Promise<Document | undefined> {
  const value = source === undefined ? null : await context.evaluate(source);
  if (value instanceof DocumentValue) return value.document;
  if (isEmpty(value)) return undefined;
  const document = await readDocument(context, toText(value));
  if (document) return document;
  throw new Refusal('failed', `${context.place} is regarding a document that does not exist.`);
}

async function compose(parts: Parts, context: Context): Promise<Email> {
  const header = (source = ''): Promise<string> => context.render(source, 'header');
  const attachments: Email['attachments'] = [];
  for (const attachment of parts.attachments) {
    const name = await header(attachment.name);
    const escape = FILE_ESCAPES.get(name.toLowerCase().split('.').at(-1));
    attachments.push({ name, content: await context.render(attachment.content, escape) });
  }
  return {
    from: await header(parts.from),
    to: await header(parts.to),
    cc: await header(parts.cc),
    bcc: await header(parts.bcc),
    replyTo: await header(parts.replyTo),
    subject: await header(parts.subject),
    body: await context.render(parts.body ?? ''),
    html: await context.render(parts.html ?? '', 'html'),
    attachments,
    files: await filesFor(parts, context),
  };
}

async function filesFor(parts: Parts, context: Context): Promise<Email['files']> {
  const files: Email['files'] = [];
  for (const { value } of parts.files) {
    for (const { name, hash } of filesOf(toJson(await context.evaluate(value)))) {
      const uploader = await context.run.server.files.uploaderOf(
        hash,
        context.subject.document?.id,
      );
      files.push({ name, hash, uploader });
    }
  }
  return files;
}

async function reportsFor(orders: ReportOrder[], context: Context): Promise<Email['files']> {
  const files: Email['files'] = [];
  for (const order of orders) {
    const { name, hash } = await makeReport(context, order);
    files.push({ name, hash, uploader: await context.run.server.files.uploaderOf(hash) });
  }
  return files;
}
