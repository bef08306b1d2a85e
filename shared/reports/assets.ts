import type { FileValue } from '../files/file';
import type { App } from '../model/app';

/** The logo and the added fonts, which every device needs. */
export function assetsOf({ definition }: App): FileValue[] {
  const { logo, fonts = [] } = definition.reportStyle ?? {};
  return logo ? [logo, ...fonts] : fonts;
}
