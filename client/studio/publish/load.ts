import type { JsonObject } from '#shared/draft/cells';
import { isSameApp } from '#shared/draft/same';
import { notices } from '../../ui/notices.svelte';
import type { StudioNavigation } from '../navigation.svelte';
import { PUBLISH_PAGE } from '../views';

/** Makes a file the draft, and shows what publishing it would change. False if the admin declines. */
export async function loadForReview(
  navigation: StudioNavigation,
  file: JsonObject,
): Promise<boolean> {
  const { studio } = navigation;
  const question = {
    title: 'Replace the draft?',
    message: 'It has changes that are not published. They go, your colleagues’ too.',
    yes: 'Replace',
    danger: true,
  };
  const isClean = isSameApp(studio.file, studio.published.file);
  if (!isClean && !(await notices.confirm(question))) return false;
  studio.load(file);
  navigation.open({ page: PUBLISH_PAGE });
  return true;
}
