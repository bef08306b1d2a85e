<!-- @component What a source is called and where its items come from, with the first of them. -->
<script lang="ts">
  import KeyRound from '@lucide/svelte/icons/key-round';
  import { nameIn, textAt, textsAt, valueAt } from '#shared/draft/read';
  import { CONNECTOR_TYPES } from '#shared/model/connectors';
  import { AROUND_CONNECTOR } from '#shared/publish/check-sources';
  import { translate } from '../../language/translate.svelte';
  import Button from '../../ui/Button.svelte';
  import Labelled from '../../ui/Labelled.svelte';
  import Naming from '../controls/Naming.svelte';
  import { optionsIn } from '../controls/options';
  import SelectSetting from '../controls/SelectSetting.svelte';
  import TextSetting from '../controls/TextSetting.svelte';
  import { previews } from '../editors/item-keys';
  import SchemaForm from '../rules/SchemaForm.svelte';
  import { useStudio } from '../studio.svelte';
  import { CHOICES, connectorTypeOf, controlsFor, secretsOf } from './connector';
  import ItemsPreview from './ItemsPreview.svelte';
  import SecretValues from './SecretValues.svelte';

  const WIDE = ['url', 'path', 'headers', 'body', 'query', 'filter'];
  const AUTHORIZATION = ['connector', 'headers', 'Authorization'];

  let { node }: { node: string } = $props();
  const studio = useStudio();
  const source = $derived(studio.node(node));
  const kind = $derived(textAt(source, ['connector', 'kind']));
  const isElsewhere = $derived(textAt(source, ['connector', 'url']) !== '');
  const secrets = $derived(secretsOf(source));
  const variables = $derived(textsAt(source, 'parameters'));

  function setKind(next: string): void {
    studio.edit((draft) => draft.set(node, 'connector', { kind: next }));
    previews.delete(node);
  }

  function addToken(): void {
    studio.draft.set(node, AUTHORIZATION, `Bearer {{SECRET["${nameIn(source)}Token"]}}`);
  }
</script>

<div class="card padded stack">
  <div class="across"><Naming {node} /></div>
  <TextSetting {node} key="description" label="Description" />
</div>

<div class="card padded stack">
  <Labelled
    label="Connector"
    help={translate(connectorTypeOf(source)?.summary)}
    problem={connectorTypeOf(source) ? undefined : 'Choose where the items come from'}
  >
    {#snippet children(control)}
      <select {...control} bind:value={() => kind, setKind}>
        {#each Object.entries(CONNECTOR_TYPES) as [value, { label }] (value)}
          <option {value}>{translate(label)}</option>
        {/each}
      </select>
    {/snippet}
  </Labelled>
  <div class="across">
    {#each controlsFor(source) as control (kind + control.key)}
      {const { key, label, help, fallback } = $derived(control)}
      {const setting = $derived({ node, key: ['connector', key], label, help })}
      <div class={['stack', { wide: WIDE.includes(key) }]}>
        {#if CHOICES[key]}
          <SelectSetting
            {...setting}
            options={CHOICES[key]}
            fallback={fallback as string | undefined}
            none="Not set"
          />
        {:else if key === 'type' && !isElsewhere}
          <SelectSetting {...setting} options={optionsIn(studio.file, 'types')} none="Choose…" />
        {:else if key === 'query'}
          <TextSetting {...setting} multiline />
        {:else}
          <SchemaForm
            {node}
            under="connector"
            controls={[control]}
            around={AROUND_CONNECTOR}
            {variables}
          />
        {/if}
        {#if key === 'headers' && valueAt(source, AUTHORIZATION) === undefined && secrets.length === 0}
          <div><Button icon={KeyRound} onclick={addToken}>Sign in with a token</Button></div>
        {/if}
      </div>
    {/each}
  </div>
  {#if secrets.length > 0}<SecretValues names={secrets} />{/if}
</div>

<ItemsPreview {node} />

<style>
  .across {
    --column: 20rem;
  }
  .wide {
    grid-column: 1 / -1;
  }
</style>
