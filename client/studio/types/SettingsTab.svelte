<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import { labelIn, nameIn, objectsAt, textsAt } from '#shared/draft/read';
  import { removeNode } from '#shared/draft/references';
  import { appFile } from '#shared/model/app-file';
  import Button from '../../ui/Button.svelte';
  import { notices } from '../../ui/notices.svelte';
  import { addUserGroup } from '../controls/add';
  import AddText from '../controls/AddText.svelte';
  import NamesSetting from '../controls/NamesSetting.svelte';
  import Naming from '../controls/Naming.svelte';
  import NumberSetting from '../controls/NumberSetting.svelte';
  import { optionOf, optionsIn, userGroupOptions } from '../controls/options';
  import SelectSetting from '../controls/SelectSetting.svelte';
  import TextSetting from '../controls/TextSetting.svelte';
  import FilterSetting from '../editors/FilterSetting.svelte';
  import { useStudioNavigation } from '../navigation.svelte';
  import { useStudio } from '../studio.svelte';

  const defaults = appFile.shape.types.unwrap().element.shape.offline.parse(undefined);

  let { type: node }: { type: string } = $props();
  const studio = useStudio();
  const navigation = useStudioNavigation();
  const type = $derived(studio.node(node));
  const fields = $derived(optionsIn(type, 'fields'));
  const dates = $derived(
    objectsAt(type, 'fields')
      .filter((it) => it.type === 'date')
      .map(optionOf),
  );

  function allowNewGroup(label: string): void {
    studio.draft.transact(() => {
      const groups = new Set([...textsAt(type, 'create'), addUserGroup(studio, label)]);
      studio.draft.set(node, 'create', [...groups]);
    });
  }

  async function remove(): Promise<void> {
    const title = `Delete ${labelIn(type)}?`;
    const message = 'Its fields, workflow and permissions go from the draft, for every admin.';
    if (!(await notices.confirm({ title, message, yes: 'Delete', danger: true }))) return;
    const id = node;
    navigation.open({});
    removeNode(studio.draft, id);
  }
</script>

<div class="scroller">
  <div class="stack">
    <section class="card padded stack">
      <h2>Naming</h2>
      <div class="across">
        <Naming {node} />
        <TextSetting {node} key="pluralLabel" label="Plural label" placeholder={labelIn(type)} />
      </div>
    </section>

    <section class="card padded stack">
      <h2>Lists</h2>
      <NamesSetting
        {node}
        key="title"
        label="Title"
        help="What a document goes by. With none ticked, its first text or running number."
        options={fields}
        ordered
      />
      <NamesSetting
        {node}
        key="listFields"
        label="List columns"
        help="Shown beside the title, in the order in which you tick them."
        options={fields}
        ordered
      />
      <div class="across">
        <SelectSetting
          {node}
          key="due"
          label="Due date"
          help="The dashboard counts open work as overdue after this date."
          options={dates}
        />
      </div>
    </section>

    <section class="card padded stack">
      <h2>Creating</h2>
      <NamesSetting
        {node}
        key="create"
        label="Who may create"
        help="Admins always may."
        options={userGroupOptions(studio.file)}
        empty="The app has no user groups yet."
      />
      <AddText what="user group" onadd={allowNewGroup} />
    </section>

    <section class="card padded stack">
      <h2>Offline</h2>
      <FilterSetting
        {node}
        key={['offline', 'filter']}
        label="What devices keep"
        help="Without a filter, all that their user may see. The rest can be browsed online."
        type={nameIn(type)}
        around={{ roots: new Set(['USER', 'CLOCK']) }}
      />
      <div class="across">
        <NumberSetting
          {node}
          key={['offline', 'limit']}
          label="At most"
          help="Documents, the most recently changed first."
          fallback={defaults.limit}
        />
      </div>
    </section>

    <section class="card padded cluster spread">
      <p class="soft">A type that still has documents cannot be removed by publishing.</p>
      <Button icon={Trash} onclick={remove}>Delete type</Button>
    </section>
  </div>
</div>

<style>
  .scroller {
    position: relative;
    overflow-y: auto;
  }
  .scroller > div {
    max-width: 60rem;
    margin-inline: auto;
    padding: var(--space-5) var(--gutter);
  }
  /* A lone setting keeps to one column. */
  .across {
    grid-template-columns: repeat(auto-fill, minmax(var(--column), 1fr));
  }
</style>
