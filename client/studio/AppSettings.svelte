<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { ROOT } from '#shared/draft/cells';
  import { labelIn, textsAt } from '#shared/draft/read';
  import Button from '../ui/Button.svelte';
  import Page from '../ui/Page.svelte';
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
    studio.draft.set(
      ROOT,
      'userGroups',
      groups.filter((it) => it !== name),
    );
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
          <ul class="cluster">
            {#each new Set(groups) as name (name)}
              <li>
                {labelIn({ name })}
                <Button
                  variant="quiet"
                  icon={X}
                  aria-label="Remove {labelIn({ name })}"
                  onclick={() => remove(name)}
                />
              </li>
            {/each}
          </ul>
          <AddText what="user group" onadd={(label) => addUserGroup(studio, label)} />
        </div>
      {/snippet}
    </Setting>
  </section>

  <SmsGateway />
</Page>

<style>
  .across {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(14rem, 1fr));
    gap: var(--space-4);
  }
  ul:not(:has(li)) {
    display: none;
  }
  li {
    display: flex;
    align-items: center;
    padding-left: var(--space-3);
    border-radius: var(--radius);
    background: var(--sunken);
    font-weight: 600;
  }
</style>
