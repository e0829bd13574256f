/** A comment needs a space or dash after `{#` and no `$` before it, so that `${#list[@]}` is text. */
export function findTag(source: string, from: number): number {
  const tag = /\{[{%]|(?<!\$)\{#[\s-]/g;
  tag.lastIndex = from;
  return tag.exec(source)?.index ?? -1;
}

export function isTemplate(source: string): boolean {
  return findTag(source, 0) >= 0;
}
