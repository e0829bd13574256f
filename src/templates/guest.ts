import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { LIMITS } from '../api/limits.ts';
import * as evaluate from './portable/evaluate.ts';
import * as filters from './portable/filters.ts';
import * as lower from './portable/lower.ts';
import * as operators from './portable/operators.ts';
import * as parse from './portable/parse.ts';
import * as render from './portable/render.ts';
import * as script from './portable/script.ts';
import * as shellCommands from './portable/shell-commands.ts';
import * as shellDocuments from './portable/shell-documents.ts';
import * as shellGrammar from './portable/shell-grammar.ts';
import * as shellScan from './portable/shell-scan.ts';
import * as shellWords from './portable/shell-words.ts';
import * as tags from './portable/tags.ts';
import * as values from './portable/values.ts';

// The guest is the source text of these modules' functions in one scope. So a module in portable/ holds nothing but
// types and exported function declarations, with names that are unique in the folder, and imports only its neighbours.
const TEMPLATE_MODULES = [evaluate, filters, lower, operators, parse, render, tags, values];
const SHELL_MODULES = [script, shellCommands, shellDocuments, shellGrammar, shellScan, shellWords];

/** A script that defines the global function `render(source, mode, scope)` in a bare isolate context. */
export function guestSource(): string {
  const nunjucks = createRequire(import.meta.filename).resolve('nunjucks/browser/nunjucks.min.js');
  const functions = [...TEMPLATE_MODULES, ...SHELL_MODULES].flatMap((module) => Object.values(module).map(String));
  const { expressionDepth, renderedBytes } = LIMITS;
  return `globalThis.render = ((library) => {
    'use strict';
    ${functions.join('\n')}
    return ${render.createRender.name}(library, ${JSON.stringify({ expressionDepth, renderedBytes })});
  })(((module, exports) => {
    ${readFileSync(nunjucks, 'utf8')}
    return module.exports;
  })({}, {}));
  undefined;`;
}
