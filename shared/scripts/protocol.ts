import * as z from 'zod';
import { MAX_NESTING } from '../expressions/limits';
import { nestsWithin, type Json } from '../model/document';
import { Refusal } from '../model/problem';

// A script and the engine exchange only JSON text, so no object of the one reaches the other.

export interface Script {
  /** The body of an async function. */
  readonly code: string;
  /** For `Math.random`, in base64url. */
  readonly seed: string;
  /** Turns a `ScriptRequest` into a `ScriptAnswer`. If it throws, the script ends unawares. */
  serve(request: string): Promise<string>;
}

const json = z.custom<Json>(
  (value) => nestsWithin(MAX_NESTING, value as Json),
  `A value is nested more than ${MAX_NESTING} deep`,
);

export const scriptRequest = z.object({ name: z.string(), inputs: z.array(json) });

export type ScriptRequest = z.output<typeof scriptRequest>;

/** `refusal` numbers the problem, so that one that is not caught can be told as it was. */
export type ScriptAnswer =
  | { readonly value: Json }
  | { readonly refusal: number; readonly code: string; readonly message: string };

const thrown = z.object({
  kind: z.literal('threw'),
  text: z.string().default('undefined'),
  stack: z.string().optional(),
  refusal: z.int().optional(),
});

export type Thrown = z.output<typeof thrown>;

export const scriptEnding = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('returned'), value: json.default(null) }),
  thrown,
  // `stuck` awaits a promise that nothing is left to settle.
  z.object({ kind: z.enum(['stuck', 'time', 'memory', 'nesting']) }),
]);

export type ScriptEnding = z.output<typeof scriptEnding>;

/** A script can change its own built-ins, and so the shape of anything that comes from it. */
export function readFromScript<T>(schema: z.ZodType<T>, text: string): T {
  const { data, error } = schema.safeParse(JSON.parse(text));
  if (data) return data;
  const detail = `${error?.issues[0]?.message}.`;
  throw new Refusal('failed', 'A script gave a value that cannot be used.', { detail });
}

/** What the admin's code is called in a stack trace. */
export const SCRIPT_FILE = 'script';

/** Keeps each line of the code at its own number. */
export function asFunction(code: string): string {
  return `(async function () { 'use strict'; ${code}\n})`;
}

/** The first line of the admin's code that a stack trace names. */
export function lineIn(stack = ''): string | undefined {
  return new RegExp(`\\b${SCRIPT_FILE}:(\\d+)`).exec(stack)?.[1];
}
