import { signature, type FunctionDefinition } from '#shared/expressions/functions/definition';
import { FUNCTION_GROUPS } from '#shared/expressions/functions/registry';
import { code, GENERATED, table } from './markdown';

const INTRODUCTION = `These can be used in any [expression](expressions.md). A value in \`[ ]\` may be left out, and one with \`…\` repeated. The examples are worked out at 08:00 UTC on 3 April 2027, in Amsterdam.`;

export function functionsPage(): string {
  const groups = Object.entries(FUNCTION_GROUPS).flatMap(([heading, functions]) => [
    `## ${heading}`,
    table(['Function', 'Gives', 'Example', 'Result'], functions.map(row)),
  ]);
  return [GENERATED, '# Functions', INTRODUCTION, ...groups].join('\n\n');
}

function row(definition: FunctionDefinition): string[] {
  const [source, result] = definition.example;
  return [code(signature(definition)), definition.summary, code(source), result && code(result)];
}
