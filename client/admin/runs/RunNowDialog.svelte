<script lang="ts">
  import { labelOf } from '#shared/model/names';
  import type { RunSummary } from '#shared/model/run';
  import { useNavigation } from '../../session/navigation';
  import { session } from '../../session/session.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import Form from '../../ui/Form.svelte';
  import TextField from '../../ui/TextField.svelte';
  import type { ProcessFile } from './app-file';
  import { typedValue } from './typed-value';

  let { process, onclose }: { process: ProcessFile; onclose: () => void } = $props();
  const { navigate } = useNavigation();
  const typed = $state<Record<string, string>>({});

  async function start(): Promise<void> {
    const values = Object.entries(typed).map(([name, text]) => [name, typedValue(text)]);
    const call = { method: 'POST', body: { parameters: Object.fromEntries(values) } } as const;
    const { id } = await session.request<RunSummary>(`/processes/${process.name}/runs`, call);
    navigate('/admin', { search: { tab: 'queue', run: id } });
  }
</script>

<Dialog title="Run {labelOf(process)}" {onclose}>
  <Form submit="Start" onsubmit={start}>
    {#each process.parameters ?? [] as name (name)}
      <TextField
        label={labelOf({ name })}
        autocomplete="off"
        bind:value={() => typed[name] ?? '', (text) => (typed[name] = text)}
      />
    {/each}
    <p class="small soft">
      {process.parameters?.length
        ? 'Numbers, true and false are passed as such, and all else as text.'
        : 'It takes no parameters.'}
    </p>
  </Form>
</Dialog>
