export const NOT_SECURE =
  'This page is not secure, so Docket will not open without a connection. Ask your admin for an address that starts with https.';
