import { ExpressionError } from '../expressions/errors';
import { labelOf } from '../model/names';
import { Refusal } from '../model/problem';
import { styleOf } from './catalogue';
import { Cells } from './cells';
import type { Layout, Part, Size } from './layout';
import { Parts } from './parts';
import { Reading, type Find, type Seen, type Source } from './reading';
import type { ReportTemplate } from './template';

const PAGES: Record<ReportTemplate['pageSize'], [number, number]> = {
  A3: [841.89, 1190.55],
  A4: [595.28, 841.89],
  A5: [419.53, 595.28],
  letter: [612, 792],
  legal: [612, 1008],
};

/** Lays a report out again for as long as that leads to related documents not yet loaded. */
export async function prepareReport(
  report: ReportTemplate,
  source: Source,
  load: (id: string) => Promise<Seen | undefined>,
): Promise<Layout> {
  const related = new Map<string, Seen | undefined>();
  for (;;) {
    const wanted = new Set<string>();
    const layout = layOut(report, source, (id) => {
      if (!related.has(id)) wanted.add(id);
      return related.get(id);
    });
    if (wanted.size === 0) return layout;
    for (const id of wanted) related.set(id, await load(id));
  }
}

function layOut(report: ReportTemplate, source: Source, find: Find): Layout {
  try {
    return compose(report, source, find);
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    const message = `The report "${labelOf(report)}" could not be worked out.`;
    throw new Refusal('failed', message, { detail: error.message });
  }
}

function compose(report: ReportTemplate, source: Source, find: Find): Layout {
  const { app, document } = source;
  const { locale, color, fonts, logo } = styleOf(app);
  const page = pageOf(report);
  const reading = new Reading(source, find);
  const cells = new Cells(source, locale, find);
  const maker = new Parts(source, page, reading, cells);
  const parts = report.blocks.flatMap((block) => maker.of(block) ?? []);
  const startsWithLogo = parts[0]?.kind === 'pictures' && parts[0].role === 'logo';

  const label = labelOf(report);
  const title = reading.text(report.title) || cells.titleOf(document) || label;
  return {
    label,
    title,
    page,
    locale,
    color,
    fonts,
    subtitle: reading.text(report.subtitle) ?? '',
    logo: startsWithLogo ? logo : undefined,
    header: oneLine(reading.text(report.header) || title),
    footer: oneLine(reading.text(report.footer) || app.label),
    pageNumbers: report.pageNumbers,
    at: document.updatedAt,
    parts: withoutBlanks(startsWithLogo ? parts.slice(1) : parts),
    warnings: [],
  };
}

function pageOf({ pageSize, landscape }: ReportTemplate): Size {
  const [short, long] = PAGES[pageSize];
  return landscape ? { width: long, height: short } : { width: short, height: long };
}

function oneLine(text: string): string {
  return text.replace(/\s*\n\s*/g, ' · ');
}

/** Leaves no heading over nothing, and no empty page. */
function withoutBlanks(parts: readonly Part[]): Part[] {
  const kept: Part[] = [];
  for (const part of parts.toReversed()) {
    const next = kept.at(-1)?.kind ?? 'pageBreak';
    if (part.kind === 'heading' && (next === 'heading' || next === 'pageBreak')) continue;
    if (part.kind !== 'pageBreak' || next !== 'pageBreak') kept.push(part);
  }
  return kept.reverse();
}
