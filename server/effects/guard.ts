import { lookup } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import { Agent, buildConnector } from 'undici';
import { isListed, isPublic, portOf } from './addresses';

export class PrivateAddress extends Error {
  constructor(host: string, port: number) {
    super(`${host} (port ${port}) is a private address, and not in DOCKET_ALLOW_HOSTS.`);
  }
}

/**
 * Connects only to public and listed hosts. It judges the very address that the socket is about to
 * use, so neither a redirect nor a name that changes its meaning gets round it.
 */
export function guardedAgent(allowHosts: readonly string[]): Agent {
  return new Agent({
    connect(options, done) {
      const { hostname } = options;
      const port = portOf(options);
      const isAllowed = (address: string): boolean =>
        isPublic(address) || [hostname, address].some((it) => isListed(allowHosts, it, port));
      const refusal = new PrivateAddress(hostname, port);

      // A socket looks up nothing for a host that is already an address.
      if (isIP(hostname) && !isAllowed(hostname)) return done(refusal, null);
      const connect = buildConnector({
        lookup: lookupOnly(isAllowed, refusal),
        autoSelectFamily: true,
      });
      connect(options, done);
    },
  });
}

function lookupOnly(isAllowed: (address: string) => boolean, refusal: Error): LookupFunction {
  return (hostname, options, done) => {
    lookup(hostname, { ...options, all: true }, (error, found) => {
      if (error) return done(error, []);
      const allowed = found.filter(({ address }) => isAllowed(address));
      done(allowed.length > 0 ? null : refusal, allowed);
    });
  };
}
