<script lang="ts">
  import Dialog from '../../ui/Dialog.svelte';
  import Form from '../../ui/Form.svelte';
  import TextField from '../../ui/TextField.svelte';
  import { freeName } from '../controls/rename';
  import { nodesAt } from '../nodes';
  import { useEditing } from './editing.svelte';
  import { makeNamed } from './named-rules';

  let { node }: { node: string } = $props();
  const editing = useEditing();
  const { studio } = editing;
  let label = $state('');

  async function onsubmit(): Promise<void> {
    const name = freeName(nodesAt(studio.file, 'namedRules'), label);
    editing.select(makeNamed(studio.draft, node, name, label.trim()));
    editing.naming = undefined;
  }
</script>

<Dialog title="Make a named rule" onclose={() => (editing.naming = undefined)}>
  <p>It goes into the library, for any tree to use. A change to it holds wherever it is used.</p>
  <Form submit="Add to the library" {onsubmit}>
    <TextField label="Label" required pattern=".*\S.*" maxlength={200} bind:value={label} />
  </Form>
</Dialog>
