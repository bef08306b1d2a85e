<script lang="ts">
  import { ROOT } from '#shared/draft/cells';
  import Dialog from '../../ui/Dialog.svelte';
  import Form from '../../ui/Form.svelte';
  import TextField from '../../ui/TextField.svelte';
  import { addNamed } from '../controls/add';
  import { useStudioNavigation } from '../navigation.svelte';
  import { useStudio } from '../studio.svelte';

  let { onclose }: { onclose: () => void } = $props();
  const studio = useStudio();
  const navigation = useStudioNavigation();
  let label = $state('');
  let plural = $derived(label.trim() && `${label.trim()}s`);

  async function add(): Promise<void> {
    const more = plural.trim() ? { pluralLabel: plural.trim() } : undefined;
    const page = addNamed(studio, { parent: ROOT, list: 'types' }, label.trim(), more);
    navigation.open({ page, tab: 'fields' });
    onclose();
  }
</script>

<Dialog title="New type" {onclose}>
  <Form submit="Add type" onsubmit={add}>
    <TextField
      label="One is called"
      help="Such as Inspection, Work order or Site."
      required
      pattern=".*\S.*"
      bind:value={label}
    />
    <TextField label="Several are called" bind:value={plural} />
  </Form>
</Dialog>
