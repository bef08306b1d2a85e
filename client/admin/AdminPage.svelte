<script lang="ts">
  import Lock from '@lucide/svelte/icons/lock';
  import { useReplica } from '../session/live-replica.svelte';
  import { useNavigation } from '../session/navigation';
  import Empty from '../ui/Empty.svelte';
  import Page from '../ui/Page.svelte';
  import Tabs from '../ui/Tabs.svelte';
  import AppPanel from './AppPanel.svelte';
  import ImportPanel from './ImportPanel.svelte';
  import UsersPanel from './UsersPanel.svelte';

  const PANELS = [
    { name: 'users', label: 'Users', Panel: UsersPanel },
    { name: 'app', label: 'App', Panel: AppPanel },
    { name: 'import', label: 'Import', Panel: ImportPanel },
  ] as const;

  const live = useReplica();
  const { route } = useNavigation();
  const current = $derived(PANELS.find(({ name }) => name === route.search.tab) ?? PANELS[0]);
  const tabs = $derived(
    PANELS.map(({ name, label }) => ({
      label,
      href: `/admin?tab=${name}`,
      current: name === current.name,
    })),
  );
</script>

<Page title="Admin" fill={current.name === 'users'}>
  {#if live.current.user.admin}
    <Tabs label="Admin" {tabs} />
    <current.Panel />
  {:else}
    <Empty icon={Lock} title="For admins only" text="Ask an admin if something needs changing." />
  {/if}
</Page>
