import type { Printed, PrintJob } from '#shared/reports/print';

/** Prints in a thread that ends with the job, so the page stays alive and gets its memory back. */
export function printOnDevice(job: PrintJob): Promise<Printed> {
  const thread = new Worker(new URL('./press-thread.ts', import.meta.url), { type: 'module' });
  const printed = new Promise<Printed>((resolve, reject) => {
    thread.onmessage = ({ data }) => resolve(data);
    thread.onerror = () => reject(new Error('This device could not print the report.'));
  });
  thread.postMessage(job);
  return printed.finally(() => thread.terminate());
}
