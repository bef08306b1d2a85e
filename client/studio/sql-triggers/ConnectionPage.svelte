<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import { nameIn, textAt } from '#shared/draft/read';
  import { plural } from '../../language/language';
  import { session } from '../../session/session.svelte';
  import Banner from '../../ui/Banner.svelte';
  import Form from '../../ui/Form.svelte';
  import TextField from '../../ui/TextField.svelte';
  import Sheet from '../automation/Sheet.svelte';
  import SelectSetting from '../controls/SelectSetting.svelte';
  import TextSetting from '../controls/TextSetting.svelte';
  import { useStudio } from '../studio.svelte';
  import { KIND_LABELS, readSchema } from './triggers';

  // Not translated.
  const EXAMPLES: Partial<Record<string, string>> = {
    postgres: 'postgres://user:password@host:5432/database',
    mysql: 'mysql://user:password@host:3306/database',
    sqlite: '/srv/erp/erp.sqlite',
  };

  let { node }: { node: string } = $props();
  const studio = useStudio();
  const connection = $derived(studio.node(node));
  const kind = $derived(textAt(connection, 'kind'));
  let address = $state('');
  /** What the last test found, while the connection is still as it was tested. */
  let tested = $state.raw<{ connection: unknown; tables: number }>();

  async function test(): Promise<void> {
    tested = undefined;
    // With a part of the id, because another connection may have had this name before.
    const secret =
      textAt(connection, 'secret') || `${nameIn(connection).slice(0, 48)}-${node.slice(-4)}`;
    studio.draft.set(node, 'secret', secret);
    if (address) {
      const body = { value: address };
      await session.request(`/secrets/${encodeURIComponent(secret)}`, { method: 'PUT', body });
      address = '';
    }
    const current = connection;
    tested = { connection: current, tables: (await readSchema(current)).tables.length };
  }
</script>

<Sheet {node} noun="Connection">
  <SelectSetting
    {node}
    key="kind"
    label="Database"
    options={Object.entries(KIND_LABELS).map(([value, label]) => ({ value, label }))}
  />
  <Form
    submit={address ? 'Save and test' : 'Test connection'}
    onsubmit={test}
    --submit-width="14rem"
  >
    <TextField
      label={kind === 'sqlite' ? 'Path on the server' : 'URL'}
      help="It is kept as a secret and never shown again. Saving takes effect at once, without publishing."
      placeholder={EXAMPLES[kind]}
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      bind:value={address}
    />
    {#if tested && tested.connection === connection}
      <Banner tone="green" icon={CircleCheck}>
        {plural(tested.tables, 'Connected. It has # table.', 'Connected. It has # tables.')}
      </Banner>
    {/if}
  </Form>
  <TextSetting
    {node}
    key="secret"
    label="Name of the secret"
    help="Saving fills this in. Change it to use a secret that you already have."
  />
</Sheet>
