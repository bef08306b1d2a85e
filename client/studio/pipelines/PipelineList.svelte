<script lang="ts">
  import { PIPELINES } from '../automation/list-kind';
  import Listing from '../automation/Listing.svelte';
  import { useStudio } from '../studio.svelte';
  import { describePipeline } from './words';

  const studio = useStudio();
</script>

<Listing
  kind={PIPELINES}
  purpose="A pipeline says what happens to the items of a crawl. Several sources can share one."
  adding="Add pipeline"
  empty="No pipelines yet"
  detail={(pipeline) => describePipeline(studio.file, pipeline)}
/>
