import { setTimeout as wait } from 'node:timers/promises';
import { MAX_NESTING } from '#shared/expressions/limits';
import { nestsWithin, type Json } from '#shared/model/document';
import { isSuccess, MAX_RETRIES, type HttpRequest } from '#shared/model/http';
import { Refusal } from '#shared/model/problem';
import type { Core } from '../core';
import { exactJson } from '../exact-json';
import type { Caller } from './effect';
import { exchange, isTransient, NoAnswer, type Incoming } from './exchange';

const BACK_OFF_MILLISECONDS = 500;

export const callHttp: Caller = async (core, json, key) => {
  const request = json as HttpRequest;
  const headers = { 'idempotency-key': key, ...request.headers };
  const incoming = await persist(core, { ...request, headers });
  if (incoming instanceof NoAnswer) {
    throw new Refusal('failed', 'A call to another system failed.', { detail: incoming.message });
  }
  const answer = { status: incoming.status, headers: incoming.headers, body: bodyOf(incoming) };
  return { answer, hasSucceeded: isSuccess(answer) };
};

async function persist(core: Core, request: HttpRequest): Promise<Incoming | NoAnswer> {
  const retries = Math.min(request.retries ?? 0, MAX_RETRIES);
  for (let retry = 0; ; retry += 1) {
    const result = await exchange(core, request).catch((fault: NoAnswer) => fault);
    const mayPass = result instanceof NoAnswer ? result.isTransient : isTransient(result);
    if (!mayPass || retry >= retries) return result;

    const asked = result instanceof NoAnswer ? 0 : Number(result.headers['retry-after']) || 0;
    if (asked > core.limits.callSeconds) return result;
    const backOff = (core.reach.backOffMilliseconds ?? BACK_OFF_MILLISECONDS) * 2 ** retry;
    await wait(Math.max(backOff, asked * 1000));
  }
}

function bodyOf({ headers, text }: Incoming): Json {
  const isJson = /json/i.test(headers['content-type'] ?? '') || /^\s*[[{]/.test(text);
  if (!isJson) return text;
  try {
    const body = exactJson(text);
    return nestsWithin(MAX_NESTING, body) ? body : text;
  } catch {
    return text;
  }
}
