import nunjucks from 'nunjucks';
import { LIMITS } from '../api/limits.ts';
import { checkNames } from './names.ts';
import { checkPlaces } from './places.ts';
import type { Nunjucks } from './portable/nunjucks.ts';
import { cleanSource, parse } from './portable/parse.ts';
import { isTemplate } from './portable/tags.ts';
import type { Statement } from './portable/tree.ts';
import type { TemplateCheck, TemplateOptions } from './types.ts';

export type { TemplateCheck, TemplateMode, TemplateOptions, TemplateReads, TemplateScope } from './types.ts';

/** Finds what is wrong with a template, and what it may read, without rendering it. */
export function checkTemplate(source: string, options: TemplateOptions): TemplateCheck {
  const isScript = options.mode === 'script';
  if (isScript && source.includes('\0')) return readsNothing('A script cannot hold a NUL character. Remove it.');
  if (!isTemplate(source)) return readsNothing();
  if (source.length > LIMITS.templateChars) {
    return readsNothing(`The template has ${source.length} characters. Shorten it to at most ${LIMITS.templateChars}.`);
  }
  let body: Statement[];
  try {
    body = parse(nunjucks as unknown as Nunjucks, cleanSource(source, options.mode), LIMITS.expressionDepth);
  } catch (error) {
    return readsNothing((error as Error).message);
  }
  const { problems, reads } = checkNames(body, options);
  return { problems: isScript ? [...problems, ...checkPlaces(body, source.length)] : problems, reads };
}

function readsNothing(...problems: string[]): TemplateCheck {
  return { problems, reads: { args: new Set(), streams: [], steps: new Set() } };
}
