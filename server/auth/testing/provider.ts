import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import Provider from 'oidc-provider';

const CLIENT = { clientId: 'docket', clientSecret: 'a secret of the provider' };
const FORM = '<form><label>Account <input name="account"></label><button>Continue</button></form>';
const KEY = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({
  format: 'jwk',
});

/** A real OpenID Connect provider on loopback. It knows `accounts`, by subject. */
export async function startProvider(docketUrl: string, accounts: Record<string, object>) {
  const listener = createServer();
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const issuer = `http://127.0.0.1:${(listener.address() as AddressInfo).port}`;
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: CLIENT.clientId,
        client_secret: CLIENT.clientSecret,
        token_endpoint_auth_method: 'client_secret_post',
        redirect_uris: [`${docketUrl}/signed-in`],
      },
    ],
    claims: {
      profile: ['name', 'preferred_username', 'groups', 'realm'],
      email: ['email', 'email_verified'],
    },
    findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ ...accounts[sub], sub }) }),
    pkce: { required: () => true },
    features: { devInteractions: { enabled: false } },
    cookies: { keys: ['a key for cookies'] },
    jwks: { keys: [KEY] },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
  });
  const serve = provider.callback();

  listener.on('request', async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, issuer);
    if (!pathname.startsWith('/interaction/')) return serve(request, response);
    const accountId = searchParams.get('account');
    if (!accountId) return response.setHeader('content-type', 'text/html').end(FORM);
    if (!(accountId in accounts)) {
      return provider.interactionFinished(request, response, { error: 'access_denied' });
    }
    const grant = new provider.Grant({ accountId, clientId: CLIENT.clientId });
    grant.addOIDCScope('openid profile email');
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  });

  /** Does what a browser would, and gives the address that it is sent back to. */
  async function visit(start: string, account: string) {
    const cookies = new Map<string, string>();
    let url = new URL(start);
    while (url.origin === issuer) {
      if (url.pathname.startsWith('/interaction/')) url.searchParams.set('account', account);
      const headers = { cookie: [...cookies.values()].join('; ') };
      const response = await fetch(url, { headers, redirect: 'manual' });
      for (const [cookie] of response.headers.getSetCookie().map((it) => it.split(';'))) {
        cookies.set(cookie.split('=')[0], cookie);
      }
      if (!response.headers.has('location')) throw new Error(await response.text());
      url = new URL(response.headers.get('location'), url);
    }
    return url;
  }

  function close() {
    listener.closeAllConnections();
    listener.close();
  }

  return { settings: { label: 'Acme', issuer, ...CLIENT }, visit, close };
}
