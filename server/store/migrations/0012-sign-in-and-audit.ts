import type { Dialect } from '../database';

export function signInAndAudit({ types, clustered }: Dialect): string[] {
  const { text } = types;
  return [
    // Who each user is to an OpenID Connect provider.
    `CREATE TABLE identities (
      issuer ${text} NOT NULL,
      subject ${text} NOT NULL,
      username ${text} NOT NULL UNIQUE,
      PRIMARY KEY (issuer, subject)
    ) ${clustered}`,

    // Links with which to choose a password. One without a user is a set-up link.
    `CREATE TABLE password_links (
      hash ${text} PRIMARY KEY,
      username ${text},
      expires_at BIGINT NOT NULL,
      issued_by ${text}
    ) ${clustered}`,
    'CREATE INDEX password_links_by_user ON password_links (username)',

    `CREATE TABLE tallies (
      id ${text} PRIMARY KEY,
      tally INTEGER NOT NULL,
      expires_at BIGINT NOT NULL
    ) ${clustered}`,
    'CREATE INDEX tallies_by_expiry ON tallies (expires_at)',

    `CREATE TABLE audit (
      id ${text} PRIMARY KEY,
      at ${text} NOT NULL,
      username ${text},
      address ${text},
      act ${text} NOT NULL,
      route ${text},
      subject ${text},
      refusal ${text},
      details ${text} NOT NULL
    )`,
    'CREATE INDEX audit_by_time ON audit (at)',
    'CREATE INDEX audit_by_act ON audit (act, id)',
    'CREATE INDEX audit_by_user ON audit (username, id)',
    'CREATE INDEX audit_by_subject ON audit (subject, id) WHERE subject IS NOT NULL',
  ];
}
