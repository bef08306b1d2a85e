import * as z from 'zod';

const count = z.int().nonnegative();

export const LONGEST_DEVICE_NAME = 60;

export const deviceName = z.string().trim().min(1).max(LONGEST_DEVICE_NAME);

/** Less than this could be the network's doing. */
export const NOTICEABLE_CLOCK_ERROR = 5 * 60_000;

/** The work on a device that has not reached the server. */
export const unsent = z.strictObject({ commands: count, drafts: count, files: count });

export type Unsent = z.output<typeof unsent>;

/** What a device says of itself. The keys are short, since it goes with every connection. */
export const deviceReport = z.strictObject({
  name: deviceName,
  version: z.string().max(40),
  free: count.optional().describe('In megabytes, if the browser tells.'),
  persistent: z.boolean(),
  ...unsent.shape,
});

export type DeviceReport = z.output<typeof deviceReport>;

/** One user's data in one browser. A tablet that two people share is two of these. */
export const fleetDevice = z.object({
  id: z.string(),
  username: z.string(),
  seenAt: z.iso.datetime(),
  clockError: z.number().describe('How many milliseconds its clock is ahead.'),
  isConnected: z.boolean(),
  isSignedIn: z.boolean(),
  report: deviceReport.nullable(),
});

export type FleetDevice = z.output<typeof fleetDevice>;
