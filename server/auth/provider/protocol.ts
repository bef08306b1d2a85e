import { LRUCache } from 'lru-cache';
import * as oidc from 'openid-client';
import { Refusal } from '#shared/model/problem';
import type { ProviderSettings } from '#shared/model/sign-in';
import type { Core } from '../../core';
import { exchange, type Outgoing } from '../../effects/exchange';
import type { Claims } from './accounts';
import { redirectUri } from './settings';

/** What ties the provider's answer to the browser that asked. */
export interface Checks {
  readonly state: string;
  readonly nonce: string;
  readonly verifier: string;
}

/** Spares the provider a request for each stranger who presses the button. */
const DISCOVERED = { max: 1, ttl: 10 * 60_000 };
const discovered = new WeakMap<Core, LRUCache<string, oidc.Configuration>>();

export async function authorizationFor(
  core: Core,
  settings: ProviderSettings,
): Promise<{ url: string; checks: Checks }> {
  const provider = await known(core, settings);
  const [state, nonce] = [oidc.randomState(), oidc.randomNonce()];
  const verifier = oidc.randomPKCECodeVerifier();
  const modes = provider.serverMetadata().response_modes_supported;
  const url = oidc.buildAuthorizationUrl(provider, {
    redirect_uri: redirectUri(core),
    scope: [...new Set(['openid', ...settings.scopes.split(/[\s,]+/)])].join(' ').trim(),
    code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
    code_challenge_method: 'S256',
    state,
    nonce,
    // On a shared tablet, the provider may still remember whoever had it last.
    prompt: 'login',
    // After the #, not even the code reaches a log.
    ...(modes?.includes('fragment') && { response_mode: 'fragment' }),
  });
  return { url: url.href, checks: { state, nonce, verifier } };
}

/** `response` is the query or fragment that the browser came back with. */
export async function claimsFor(
  core: Core,
  settings: ProviderSettings,
  response: string,
  checks: Checks,
): Promise<Claims> {
  const provider = await known(core, settings);
  const url = new URL(redirectUri(core));
  url.search = response;
  try {
    const tokens = await oidc.authorizationCodeGrant(provider, url, {
      expectedState: checks.state,
      expectedNonce: checks.nonce,
      pkceCodeVerifier: checks.verifier,
    });
    // With a nonce expected, an answer that has no ID token has been refused.
    const claims = tokens.claims() as oidc.IDToken;
    if (!provider.serverMetadata().userinfo_endpoint) return claims;
    return { ...(await oidc.fetchUserInfo(provider, tokens.access_token, claims.sub)), ...claims };
  } catch (error) {
    throw refusalOf(`${settings.label} did not sign you in.`, error);
  }
}

export async function discover(
  core: Core,
  { label, issuer, clientId, clientSecret }: ProviderSettings,
): Promise<oidc.Configuration> {
  const url = new URL(issuer);
  const execute = [oidc.enableNonRepudiationChecks];
  if (url.protocol === 'http:') execute.push(oidc.allowInsecureRequests);
  const options = { execute, [oidc.customFetch]: guardedFetch(core) };
  try {
    return await oidc.discovery(url, clientId, undefined, proofOf(clientSecret), options);
  } catch (error) {
    throw refusalOf(`${label} could not be asked how to sign in.`, error);
  }
}

async function known(core: Core, settings: ProviderSettings): Promise<oidc.Configuration> {
  const cache = discovered.get(core) ?? new LRUCache(DISCOVERED);
  discovered.set(core, cache);
  const key = JSON.stringify(settings);
  const provider = cache.get(key) ?? (await discover(core, settings));
  cache.set(key, provider, { noUpdateTTL: true });
  return provider;
}

/** In the body where that is allowed, since providers disagree on how the header is encoded. */
function proofOf(secret: string | undefined): oidc.ClientAuth {
  if (secret === undefined) return oidc.None();
  return (server, ...request) => {
    const takesBody = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
    return (takesBody ? oidc.ClientSecretPost : oidc.ClientSecretBasic)(secret)(server, ...request);
  };
}

function guardedFetch(core: Core): oidc.CustomFetch {
  return async (url, { method, headers, body }) => {
    const outgoing = { url, method: method as Outgoing['method'], headers, body: body?.toString() };
    const { text, ...init } = await exchange(core, outgoing);
    return new Response(text, init);
  };
}

/** The library wraps each cause in a vaguer error. Its `detail` is for admins. */
function refusalOf(message: string, fault: unknown): Refusal {
  let cause = fault as Error & { error?: string };
  while (cause.cause instanceof Error) cause = cause.cause;
  return new Refusal('failed', message, { detail: cause.error ?? cause.message });
}
