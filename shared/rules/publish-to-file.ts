import * as z from 'zod';
import { callOut } from '../engine/effects';
import { jobIn } from '../engine/job';
import { publisherName } from '../model/job';
import { template } from '../model/settings';
import { defineRule, IN_PIPELINES } from './rule';

/** The request of an outside call of the kind `file`. Null content removes the file. */
export type FileRequest = Readonly<{
  folder: string;
  name: string;
  content: string | null;
  append: boolean;
}>;

export const publishToFile = defineRule({
  label: 'Publish to File',
  category: 'Publishers',
  summary:
    'Writes a file on the server for the item, and removes it when the item is gone. With `append` it adds a line to a file for each change. No rollback undoes either.',
  places: IN_PIPELINES,
  reachesOut: true,
  settings: {
    folder: z.string().trim().min(1).describe('Under one of DOCKET_ALLOW_FOLDERS.'),
    name: template.describe('Of the file. It may lead into a folder, but not out of `folder`.'),
    content: template
      .optional()
      .describe('If left out, the item as JSON. A line also has its `action` and `key`.'),
    append: z.boolean().default(false).describe('Adds a line, instead of replacing the file.'),
  },
  onDevice: () => 'stop',
  publisher: (rule) => (rule.append ? undefined : publisherOf(rule)),
  async run(rule, context) {
    const job = jobIn(context);
    const { item, start, isDeletion } = job;
    const { folder, append } = rule;
    const write = (name: string, content: string | null): Promise<unknown> =>
      callOut(context, rule, 'file', { folder, name, content, append } satisfies FileRequest);
    const name = await context.render(rule.name);
    if (append || !isDeletion) {
      const whole = append ? { action: start.action, key: start.key, item } : item;
      const escape = /\.jsonl?$/i.test(name) ? 'json' : 'text';
      await write(
        name,
        rule.content ? await context.render(rule.content, escape) : JSON.stringify(whole),
      );
    }
    if (append) return;

    const publisher = publisherOf(rule);
    const path = `${folder}/${name}`;
    if (!isDeletion) job.notePublished(publisher, path);
    for (const former of Object.keys(job.publishedBefore(publisher) ?? { [path]: {} })) {
      if (!(await job.harvest.isWanted(former))) await write(former.slice(folder.length + 1), null);
    }
  },
});

function publisherOf({ folder, name }: { folder: string; name: string }): string {
  return publisherName(['file', folder], name);
}
