import { sendFile } from '../../export/download';
import { AUDITED, FOR_ADMINS, type Api, type Services } from '../api';

const list = { summary: 'The backups that the server has made' };
const start = { summary: 'Start a backup' };
const everything = { summary: 'Export everything, as a zip in open formats' };

export function backupRoutes(api: Api, { core, backups }: Services): void {
  const config = FOR_ADMINS;
  const audited = { ...FOR_ADMINS, ...AUDITED };

  api.get('/backups', { config, schema: list }, () => backups.state());

  api.post('/backups', { config, schema: start }, async ({ caller }) => {
    await backups.start(caller.user.username);
    return backups.state();
  });

  api.get('/export', { config: audited, schema: everything }, async ({ caller }, reply) => {
    const { exportEverything } = await import('../../export/everything');
    const zip = exportEverything(core, caller.user);
    return sendFile(core, reply.type('application/zip'), 'docket-export.zip', zip);
  });
}
