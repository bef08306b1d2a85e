import type { JsonObject } from '#shared/draft/cells';
import { labelIn } from '#shared/draft/read';
import { CRAWL_EVENTS } from '#shared/model/job';
import { nodesAt, sourcesUsing } from '../nodes';

export function describePipeline(file: JsonObject, pipeline: JsonObject): string {
  const events = CRAWL_EVENTS.filter((it) => nodesAt(pipeline, ['on', it]).length > 0).join(', ');
  const sources = sourcesUsing(file, pipeline).map(labelIn).join(', ');
  return [
    events ? `Rules in ${events}` : 'No rules yet',
    sources ? `Used by ${sources}` : 'No source uses it yet',
  ].join(' · ');
}
