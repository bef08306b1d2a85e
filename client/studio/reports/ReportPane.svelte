<script lang="ts">
  import type { DocumentType } from '#shared/model/app';
  import { reportSurroundings } from '#shared/publish/check-reports';
  import { reportTemplate } from '#shared/reports/template';
  import NodePane from '../controls/NodePane.svelte';
  import { controlsOf } from '../rules/controls';
  import SchemaForm from '../rules/SchemaForm.svelte';

  const CONTROLS = controlsOf(reportTemplate.omit({ name: true, label: true, blocks: true }));

  let { node, type, isNew }: { node: string; type?: DocumentType; isNew: boolean } = $props();
</script>

<NodePane {node} title="Report" {isNew}>
  <SchemaForm {node} controls={CONTROLS} around={reportSurroundings(type)} />
</NodePane>
