import type { Change } from './change';

export type ProblemCode =
  | 'unauthorized'
  | 'forbidden'
  | 'not_found'
  | 'wrong_status'
  | 'stale'
  | 'conflict'
  | 'waiting'
  | 'pending_files'
  | 'too_large'
  | 'throttled'
  | 'invalid'
  | 'condition'
  | 'unconfirmed'
  | 'vetoed'
  | 'failed';

/** What a Confirm Dialog rule asks. The answer travels in the command, under `name`. */
export interface Question {
  readonly name: string;
  readonly message: string;
}

/** Why something was not done, in words for the person who asked for it. */
export interface Problem {
  readonly code: ProblemCode;
  readonly message: string;
  /** The field (`title`) or column (`items.price`) at fault, and for a column its line. */
  readonly field?: string;
  readonly line?: string;
  /** With `stale`: what others changed. */
  readonly changes?: readonly (Change & { by: string })[];
  /** With `unconfirmed`. */
  readonly question?: Question;
  /** The cause in full. It may quote hidden values, so only admins get it. */
  readonly detail?: string;
}

/** Thrown to turn a request down. Any other error is a fault of Docket or of the machine. */
export class Refusal extends Error {
  readonly problem: Problem;

  constructor(code: ProblemCode, message: string, more?: Omit<Problem, 'code' | 'message'>) {
    super(message);
    this.problem = { ...more, code, message };
  }

  static of({ code, message, ...more }: Problem): Refusal {
    return new Refusal(code, message, more);
  }
}

export function problemFor(user: { admin: boolean }, { detail, ...problem }: Problem): Problem {
  if (!detail || !user.admin) return problem;
  return { ...problem, message: `${problem.message} ${detail}` };
}

/** The status of a request that only another of several servers can answer. It is sent again. */
export const MISDIRECTED = 421;
