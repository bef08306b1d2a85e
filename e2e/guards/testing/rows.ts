export const BYTES = 'Some bytes';

export const bare = (...routes) => Object.fromEntries(routes.map((route) => [route, [{}]]));
export const each = (requests, ...routes) =>
  Object.fromEntries(routes.map((route) => [route, requests]));
