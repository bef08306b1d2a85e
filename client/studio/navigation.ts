import { createContext } from 'svelte';
import type { StudioNavigation } from './studio-navigation.svelte';

export const [useStudioNavigation, provideStudioNavigation] = createContext<StudioNavigation>();
