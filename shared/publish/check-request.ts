import type { Checker, Surroundings } from './checker';

interface Request {
  readonly url: string;
  readonly body?: string;
  readonly headers: Readonly<Record<string, string>>;
}

/** For a request that belongs to no rule, and so has no roles by which it is checked. */
export function checkRequest(request: Request, around: Surroundings, checker: Checker): void {
  checker.at('url').template(request.url, around);
  checker.at('body').template(request.body, around);
  for (const [name, value] of Object.entries(request.headers)) {
    checker.at('headers', name).template(value, around);
  }
}
