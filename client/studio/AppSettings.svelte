<script lang="ts">
  import { ROOT } from '#shared/draft/cells';
  import { labelIn, textsAt } from '#shared/draft/read';
  import Page from '../ui/Page.svelte';
  import Removable from '../ui/Removable.svelte';
  import SmsGateway from './automation/SmsGateway.svelte';
  import { addUserGroup } from './controls/add';
  import AddText from './controls/AddText.svelte';
  import Setting from './controls/Setting.svelte';
  import TextSetting from './controls/TextSetting.svelte';
  import TimezoneSetting from './editors/TimezoneSetting.svelte';
  import { useStudio } from './studio.svelte';

  const studio = useStudio();
  const groups = $derived(textsAt(studio.file, 'userGroups'));

  function remove(name: string): void {
    const others = groups.filter((it) => it !== name);
    studio.draft.set(ROOT, 'userGroups', others);
  }
</script>

<Page title="App settings">
  <section class="card padded across">
    <TextSetting node={ROOT} key="label" label="App name" placeholder="Docket" />
    <TimezoneSetting node={ROOT} />
  </section>

  <section class="card padded">
    <Setting
      node={ROOT}
      key="userGroups"
      label="User groups"
      help="People are put in these groups under Admin, once they are published."
    >
      {#snippet children(control)}
        <div class="stack" role="group" aria-labelledby={control['aria-labelledby']}>
          {#if groups.length > 0}
            <ul class="cluster">
              {#each new Set(groups) as name (name)}
                <Removable label={labelIn({ name })} onremove={() => remove(name)} />
              {/each}
            </ul>
          {/if}
          <AddText what="user group" onadd={(label) => addUserGroup(studio, label)} />
        </div>
      {/snippet}
    </Setting>
  </section>

  <SmsGateway />
</Page>
