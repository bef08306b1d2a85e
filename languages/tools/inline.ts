import { parse } from 'svelte/compiler';
import { faultOf, type Catalog } from './catalog.ts';
import { textsIn } from './extract.ts';
import { PLACEHOLDER, type Span, type Text, type Value } from './text.ts';

const LANGUAGE = '__language';

/** Rewrites a file so that each text is a choice by language: `nl ? 'Opslaan' : 'Save'`. */
class Inliner {
  constructor(
    readonly source: string,
    readonly texts: readonly Text[],
    readonly catalogs: ReadonlyMap<string, Catalog>,
  ) {}

  /** The source of a stretch, with the texts in it rewritten. */
  code({ start, end }: Span): string {
    let code = '';
    let at = start;
    for (const text of this.texts) {
      if (text.start < at || text.end > end) continue;
      code += this.source.slice(at, text.start) + this.#choice(text);
      at = text.end;
    }
    return code + this.source.slice(at, end);
  }

  #choice(text: Text): string {
    const branches = [...this.catalogs]
      .filter(([, catalog]) => !faultOf(text.forms, catalog))
      .map(([language, catalog]) => ({
        test: `${LANGUAGE} === '${language}'`,
        forms: catalog.get(text.forms[0] ?? '') ?? [],
      }))
      .filter(({ forms }) => forms.join() !== text.forms.join());

    if (text.values.some(({ isElement }) => isElement)) {
      return branches.reduce(
        (others, { test, forms }) =>
          `{#if ${test}}${this.#markup(text, forms)}{:else}${others}{/if}`,
        this.#markup(text, text.forms),
      );
    }
    const choice = branches.reduce(
      (others, { test, forms }) => `${test} ? ${this.#expression(text, forms)} : ${others}`,
      this.#expression(text, text.forms),
    );
    if (text.place === 'key') return `[${choice}]`;
    if (text.place === 'markup') return `{${choice}}`;
    return text.forms.length > 1 ? `...(${choice})` : `(${choice})`;
  }

  #expression(text: Text, forms: readonly string[]): string {
    // Markup shows nothing for a value that is missing.
    const fallback = text.place === 'markup' ? " ?? ''" : '';
    const templates = forms.map((form) => {
      const inside = fill(
        form,
        text,
        (words) => words.replace(/[\\`$]/g, '\\$&'),
        (value) => `\${(${this.code(value)})${fallback}}`,
      );
      return `\`${inside}\``;
    });
    return text.forms.length > 1 ? `[${templates.join(', ')}]` : templates.join();
  }

  #markup(text: Text, [form = '']: readonly string[]): string {
    return fill(
      form,
      text,
      (words) => words && `{${JSON.stringify(words)}}`,
      (value) => (value.isElement ? this.code(value) : `{${this.code(value)}}`),
    );
  }
}

function fill(
  form: string,
  { values }: Text,
  writeWords: (words: string) => string,
  writeValue: (value: Value) => string,
): string {
  const pieces = form.split(PLACEHOLDER).map((piece, index) => {
    const value = index % 2 ? values[Number(piece)] : undefined;
    return value ? writeValue(value) : writeWords(piece);
  });
  return pieces.join('');
}

/** A text with no sound translation stays English. `runtime` is the module that has `language`. */
export function inlineTranslations(
  source: string,
  file: string,
  catalogs: ReadonlyMap<string, Catalog>,
  runtime: string,
): string {
  const texts = textsIn(source, file);
  if (texts.length === 0) return source;
  const code = new Inliner(source, texts, catalogs).code({ start: 0, end: source.length });
  const line = `import { language as ${LANGUAGE} } from ${JSON.stringify(runtime)};`;
  if (!file.endsWith('.svelte')) return line + code;
  // What a module script imports, the rest of the component sees too.
  const { module, instance } = parse(code, { modern: true });
  const script = (module ?? instance)?.content as Span | undefined;
  if (!script) return `<script>${line}</script>${code}`;
  return code.slice(0, script.start) + line + code.slice(script.start);
}
