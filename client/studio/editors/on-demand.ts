import { OnDemand } from '../controls/on-demand.svelte';

// These bring CodeMirror with them, which is larger than the rest of the studio.
export const codeEditor = new OnDemand(() => import('./CodeEditor.svelte'));
export const scriptSetting = new OnDemand(() => import('./ScriptSetting.svelte'));
