import type { TemplateMode } from '../types.ts';
import { lowerBody, tooDeep } from './lower.ts';
import type { Node, Nunjucks, Token, Tokenizer } from './nunjucks.ts';
import { findTag } from './tags.ts';
import type { Statement } from './tree.ts';

export function cleanSource(source: string, mode: TemplateMode): string {
  return mode === 'script' ? source.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n') : source;
}

/** Throws an Error whose message is for the user. */
export function parse(nunjucks: Nunjucks, source: string, maxDepth: number): Statement[] {
  return lowerBody(parseNodes(nunjucks, source), maxDepth);
}

export function parseNodes(nunjucks: Nunjucks, source: string): Node {
  const tokens = nunjucks.lexer.lex(source);
  const readCode = tokens.nextToken.bind(tokens);
  let tag = { index: 0, line: 1 };
  // Nunjucks' own reading of the text between tags takes quadratic time on some input.
  tokens.nextToken = () => {
    if (tokens.in_code) return readCode();
    if (tokens.index >= source.length) return null;
    const next = findTag(source, tokens.index);
    if (next !== tokens.index) return readText(tokens, next < 0 ? source.length : next);
    tag = { index: next, line: tokens.lineno + 1 };
    return source[next + 1] === '#' ? readComment(tokens) : (readRaw(tokens) ?? readOpening(tokens));
  };
  try {
    return new nunjucks.parser.Parser(tokens).parseAsRoot();
  } catch (error) {
    if (error instanceof RangeError) throw tooDeep(tag.line);
    const cause = syntaxCause(error, tokens);
    const advice = 'If the braces are meant for another program, put them between {% raw %} and {% endraw %}.';
    throw new Error(`Line ${tag.line}: ${excerpt(source, tag.index)} does not parse: ${cause}. ${advice}`);
  }
}

export function excerpt(source: string, index: number): string {
  return JSON.stringify(/^.*?(?:[}%#]\}|$)/m.exec(source.slice(index, index + 60))?.[0]);
}

export function syntaxCause(error: unknown, tokens: Tokenizer): string {
  const message = error instanceof Error && !(error instanceof TypeError) ? error.message : 'unexpected syntax';
  if (tokens.index < tokens.str.length) return message.replace(/^parse\w+: /, '').slice(0, 200);
  if (tokens.in_code) return 'a quote, a bracket or the tag itself is not closed';
  if (message.includes('endif')) return 'an {% if %} has no {% endif %}';
  if (message.includes('end of file')) return 'a block has no end tag, such as {% endfor %}';
  return message.replace(/^parse\w+: /, '').slice(0, 200);
}

export function take(tokens: Tokenizer, end: number, type: string, value: string): Token {
  const token = { type, value, lineno: tokens.lineno, colno: 0 };
  tokens.forwardN(end - tokens.index);
  return token;
}

export function readText(tokens: Tokenizer, end: number): Token {
  const text = tokens.str.slice(tokens.index, end);
  return take(tokens, end, 'data', tokens.str[end + 2] === '-' ? text.trimEnd() : text);
}

export function readOpening(tokens: Tokenizer): Token {
  const { str, index } = tokens;
  const opening = str.slice(index, index + 2);
  tokens.in_code = true;
  const end = index + (str[index + 2] === '-' ? 3 : 2);
  return take(tokens, end, opening === '{{' ? 'variable-start' : 'block-start', opening);
}

export function readComment(tokens: Tokenizer): Token {
  const end = tokens.str.indexOf('#}', tokens.index + 2);
  if (end < 0) throw new Error('the comment has no #}');
  return take(tokens, end + 2, 'comment', tokens.str[end - 1] === '-' ? '{# -#}' : '{# #}');
}

export function readRaw(tokens: Tokenizer): Token | undefined {
  const { str } = tokens;
  const opening = /\{%-?\s*(raw|verbatim)\s*(?:-%\}\s*|%\})/y;
  opening.lastIndex = tokens.index;
  const name = opening.exec(str)?.[1];
  if (!name) return undefined;
  const closing = new RegExp(`\\{%(-?)\\s*end${name}\\s*(?:-%\\}\\s*|%\\})`, 'g');
  closing.lastIndex = opening.lastIndex;
  const end = closing.exec(str);
  if (!end) throw new Error(`it has no {% end${name} %}`);
  const text = str.slice(opening.lastIndex, end.index);
  return take(tokens, closing.lastIndex, 'data', end[1] ? text.trimEnd() : text);
}
