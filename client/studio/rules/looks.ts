import AppWindow from '@lucide/svelte/icons/app-window';
import FileText from '@lucide/svelte/icons/file-text';
import Globe from '@lucide/svelte/icons/globe';
import Mail from '@lucide/svelte/icons/mail';
import Puzzle from '@lucide/svelte/icons/puzzle';
import Split from '@lucide/svelte/icons/split';
import Upload from '@lucide/svelte/icons/upload';
import Users from '@lucide/svelte/icons/users';
import Workflow from '@lucide/svelte/icons/workflow';
import Zap from '@lucide/svelte/icons/zap';
import type { JsonObject } from '#shared/draft/cells';
import type { Category } from '#shared/rules/rule';
import type { Icon } from '../../ui/icon';
import type { Tone } from '../../ui/tone';
import { typeOf } from './catalogue';

export type Shelf = Category | 'Named rules' | 'Local rules';

/** In the order of the library. */
export const LOOKS: Record<Shelf, { label: string; icon: Icon; tone: Tone }> = {
  'Named rules': { label: 'Named rules', icon: Puzzle, tone: 'purple' },
  Pipeline: { label: 'Pipeline', icon: Workflow, tone: 'amber' },
  Publishers: { label: 'Publishers', icon: Upload, tone: 'blue' },
  Documents: { label: 'Documents', icon: FileText, tone: 'blue' },
  Logic: { label: 'Logic', icon: Split, tone: 'amber' },
  Screen: { label: 'Screen', icon: AppWindow, tone: 'green' },
  Messages: { label: 'Messages', icon: Mail, tone: 'green' },
  Automation: { label: 'Automation', icon: Zap, tone: 'purple' },
  Outside: { label: 'Outside', icon: Globe, tone: 'grey' },
  Users: { label: 'Users', icon: Users, tone: 'grey' },
  'Local rules': { label: 'Local rules', icon: Puzzle, tone: 'purple' },
};

export function shelfOf(rule: JsonObject): Shelf {
  // Not translated: these are keys.
  return rule.rule === 'namedRule' ? 'Named rules' : (typeOf(rule)?.category ?? 'Logic');
}
