<script lang="ts">
  import Lock from '@lucide/svelte/icons/lock';
  import FleetPanel from '../devices/FleetPanel.svelte';
  import { useReplica } from '../session/live-replica.svelte';
  import { adminPath, useNavigation } from '../session/navigation';
  import ImportPanel from '../spreadsheets/ImportPanel.svelte';
  import Empty from '../ui/Empty.svelte';
  import Page from '../ui/Page.svelte';
  import Sections from '../ui/Sections.svelte';
  import { replaceAddress } from './address';
  import AppPanel from './AppPanel.svelte';
  import BackupsPanel from './backups/BackupsPanel.svelte';
  import GroupsPanel from './GroupsPanel.svelte';
  import MailPanel from './mail/MailPanel.svelte';
  import OutboxPanel from './mail/OutboxPanel.svelte';
  import ProcessesPanel from './runs/ProcessesPanel.svelte';
  import QueuePanel from './runs/QueuePanel.svelte';
  import SchedulesPanel from './runs/SchedulesPanel.svelte';
  import SecretsPanel from './SecretsPanel.svelte';
  import AuditPanel from './sign-in/AuditPanel.svelte';
  import ProviderPanel from './sign-in/ProviderPanel.svelte';
  import TokensPanel from './TokensPanel.svelte';
  import UsersPanel from './UsersPanel.svelte';

  const PANELS = [
    { name: 'users', label: 'Users', group: 'People', Panel: UsersPanel },
    { name: 'groups', label: 'Groups', group: 'People', Panel: GroupsPanel },
    { name: 'devices', label: 'Devices', group: 'People', Panel: FleetPanel },
    { name: 'provider', label: 'Single sign-on', group: 'People', Panel: ProviderPanel },
    { name: 'audit', label: 'Audit log', group: 'People', Panel: AuditPanel },
    { name: 'app', label: 'App', group: 'Data', Panel: AppPanel },
    { name: 'import', label: 'Import', group: 'Data', Panel: ImportPanel },
    { name: 'backups', label: 'Backups', group: 'Data', Panel: BackupsPanel },
    { name: 'queue', label: 'Queue', group: 'Automation', Panel: QueuePanel },
    { name: 'processes', label: 'Processes', group: 'Automation', Panel: ProcessesPanel },
    { name: 'schedules', label: 'Schedules', group: 'Automation', Panel: SchedulesPanel },
    { name: 'outbox', label: 'Outbox', group: 'Connections', Panel: OutboxPanel },
    { name: 'mail', label: 'Mail', group: 'Connections', Panel: MailPanel },
    { name: 'secrets', label: 'Secrets', group: 'Connections', Panel: SecretsPanel },
    { name: 'tokens', label: 'Tokens', group: 'Connections', Panel: TokensPanel },
  ] as const;

  const live = useReplica();
  const navigation = useNavigation();
  const { route } = navigation;
  const current = $derived(PANELS.find(({ name }) => name === route.search.tab) ?? PANELS[0]);
  const sections = $derived(
    PANELS.map(({ name, label, group }) => ({
      label,
      group,
      href: adminPath(name),
      current: name === current.name,
    })),
  );
</script>

<Page title="Admin" fill={current.name === 'users'}>
  {#if live.current.user.admin}
    <Sections label="Admin" {sections} onchoose={(href) => replaceAddress(navigation, href)}>
      <current.Panel />
    </Sections>
  {:else}
    <Empty icon={Lock} title="For admins only" text="Ask an admin if something needs changing." />
  {/if}
</Page>
