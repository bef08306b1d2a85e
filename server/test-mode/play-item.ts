import { courseOf, executeItem, executeOccasion, type Course } from '#shared/engine/crawl';
import type { Host } from '#shared/engine/host';
import type { Outcome } from '#shared/engine/outcome';
import type { Origin } from '#shared/engine/run';
import { sourceNamed, type App } from '#shared/model/app';
import { Refusal } from '#shared/model/problem';
import type { TestRequest } from '#shared/model/test-run';
import { SYSTEM_USER } from '#shared/model/user';

type Request = Extract<TestRequest, { kind: 'pipeline' | 'source' }>;

/** Takes a sample item through one pipeline, or through all those of a source. */
export function playItem(host: Host, request: Request, asked: Origin): Promise<Outcome> {
  const { event, key, action, item } = request;
  const course = courseFor(host.app, request);
  const origin = { ...asked, user: SYSTEM_USER };
  if (!event) return executeItem(course, { key, action, item }, origin, host);
  const error = { code: 'failed', message: 'A sample error.' };
  const facts = event.endsWith('Error') ? { error } : undefined;
  return executeOccasion(course, { event, key, action, item, facts }, origin, host);
}

function courseFor(app: App, { kind, name, parameters }: Request): Course {
  if (kind === 'source') return courseOf(app, sourceNamed(app, name), parameters);
  const pipeline = app.pipelines.get(name);
  if (!pipeline) throw new Refusal('not_found', `The app has no pipeline named "${name}".`);
  const source = { name, label: pipeline.label, identities: false };
  return { source, pipelines: [pipeline], parameters };
}
