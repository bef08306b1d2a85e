<script lang="ts">
  import { parseApp } from '#shared/publish/check-app';
  import Dialog from '../../ui/Dialog.svelte';
  import FileField from '../../ui/FileField.svelte';
  import Form from '../../ui/Form.svelte';
  import { useStudioNavigation } from '../navigation.svelte';
  import { readAppFile } from './files';
  import { loadForReview } from './load';

  let { onclose }: { onclose: () => void } = $props();
  const navigation = useStudioNavigation();
  let file = $state.raw<File>();
  /** The file whose faults have been shown. It may be imported all the same, to be mended here. */
  let faulty = $state.raw<File>();

  async function load(): Promise<void> {
    if (!file) return;
    const content = await readAppFile(file);
    try {
      if (file !== faulty) parseApp(content);
    } catch (error) {
      faulty = file;
      throw error;
    }
    if (await loadForReview(navigation, content)) onclose();
  }
</script>

<Dialog title="Import an app file" {onclose}>
  <Form submit={file && file === faulty ? 'Import anyway' : 'Import'} onsubmit={load}>
    <FileField
      label="App file"
      help="It becomes the draft. Nothing changes for users until you publish."
      accept=".json,application/json"
      bind:file
    />
  </Form>
</Dialog>
