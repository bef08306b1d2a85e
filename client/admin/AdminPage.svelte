<script lang="ts">
  import Lock from '@lucide/svelte/icons/lock';
  import FleetPanel from '../devices/FleetPanel.svelte';
  import { useReplica } from '../session/live-replica.svelte';
  import { adminPath, useNavigation } from '../session/navigation';
  import ImportPanel from '../spreadsheets/ImportPanel.svelte';
  import Empty from '../ui/Empty.svelte';
  import Page from '../ui/Page.svelte';
  import Tabs from '../ui/Tabs.svelte';
  import AppPanel from './AppPanel.svelte';
  import GroupsPanel from './GroupsPanel.svelte';
  import MailPanel from './mail/MailPanel.svelte';
  import OutboxPanel from './mail/OutboxPanel.svelte';
  import ProcessesPanel from './runs/ProcessesPanel.svelte';
  import QueuePanel from './runs/QueuePanel.svelte';
  import SchedulesPanel from './runs/SchedulesPanel.svelte';
  import SecretsPanel from './SecretsPanel.svelte';
  import TokensPanel from './TokensPanel.svelte';
  import UsersPanel from './UsersPanel.svelte';

  const PANELS = [
    { name: 'users', label: 'Users', Panel: UsersPanel },
    { name: 'groups', label: 'Groups', Panel: GroupsPanel },
    { name: 'devices', label: 'Devices', Panel: FleetPanel },
    { name: 'app', label: 'App', Panel: AppPanel },
    { name: 'import', label: 'Import', Panel: ImportPanel },
    { name: 'queue', label: 'Queue', Panel: QueuePanel },
    { name: 'processes', label: 'Processes', Panel: ProcessesPanel },
    { name: 'schedules', label: 'Schedules', Panel: SchedulesPanel },
    { name: 'outbox', label: 'Outbox', Panel: OutboxPanel },
    { name: 'mail', label: 'Mail', Panel: MailPanel },
    { name: 'secrets', label: 'Secrets', Panel: SecretsPanel },
    { name: 'tokens', label: 'Tokens', Panel: TokensPanel },
  ] as const;

  const live = useReplica();
  const { route } = useNavigation();
  const current = $derived(PANELS.find(({ name }) => name === route.search.tab) ?? PANELS[0]);
  const tabs = $derived(
    PANELS.map(({ name, label }) => ({
      label,
      href: adminPath(name),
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
