<!-- @component The draft's report of a sample document, laid out again at each change. -->
<script lang="ts">
  import { getAbortSignal } from 'svelte';
  import type { DocumentType } from '#shared/model/app';
  import { problemFor, Refusal } from '#shared/model/problem';
  import { reportSurroundings } from '#shared/publish/check-reports';
  import type { PrintJob } from '#shared/reports/print';
  import type { ReportTemplate } from '#shared/reports/template';
  import { translate } from '../../language/translate.svelte';
  import { downloadLayout } from '../../reports/download';
  import FormatButtons from '../../reports/FormatButtons.svelte';
  import { jobFor, layOutOnDevice, type Subject } from '../../reports/prepare';
  import { useReplica } from '../../session/live-replica.svelte';
  import Banner from '../../ui/Banner.svelte';
  import { sampleScope } from '../editors/sample.svelte';
  import SampleSwitch from '../editors/SampleSwitch.svelte';
  import { useStudio } from '../studio.svelte';
  import { showSheet } from './sheet';

  const TYPING_MS = 150;

  let { type, report }: { type: DocumentType; report: ReportTemplate } = $props();
  const studio = useStudio();
  const live = useReplica();
  const app = $derived(studio.review.app);
  const { document, find } = $derived(sampleScope(live.paced, app, reportSurroundings(type)));
  /** The last one that could be worked out stays while an expression is half typed. */
  let job = $state.raw<PrintJob>();
  let problem = $state<string>();

  async function show(subject: Subject, signal: AbortSignal): Promise<void> {
    try {
      const layout = await layOutOnDevice(live.untracked, subject);
      const next = await jobFor(live.untracked, layout, 'html');
      if (signal.aborted) return;
      job = next;
      problem = undefined;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!signal.aborted) problem = problemFor({ admin: true }, error.problem).message;
    }
  }

  $effect(() => {
    if (!document) return;
    const timer = setTimeout(show, TYPING_MS, { report, document, app, find }, getAbortSignal());
    return () => clearTimeout(timer);
  });
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<section class="stack" aria-label="Preview" tabindex="0">
  <div class="cluster spread">
    <p class="small soft">
      Preview {#if document}<SampleSwitch sample={document} />{/if}
    </p>
    {#if job}
      {const { layout } = $derived(job)}
      <FormatButtons
        label="Download the preview"
        make={(format) => downloadLayout(live.untracked, layout, format)}
      />
    {/if}
  </div>
  {#if problem}<Banner tone="amber">{translate(problem)}</Banner>{/if}
  <div class="sheet" {@attach (host) => job && showSheet(host, job)}></div>
</section>

<style>
  section {
    align-content: start;
    padding: var(--space-3) var(--space-4) var(--space-6);
    overflow-y: auto;
    outline-offset: -3px;
  }
  .sheet {
    filter: drop-shadow(0 1px 3px rgb(20 32 31 / 0.25));
  }
</style>
