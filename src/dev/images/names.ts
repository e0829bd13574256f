const PART = '[a-z0-9]+(?:(?:[._]|__|-+)[a-z0-9]+)*';
const NAME = new RegExp(`^(?:([\\w.-]+(?::\\d+)?)/)?(${PART}(?:/${PART})*)(:\\w[\\w.-]{0,127})?$`);

/** The name under which a node looks for an image: `app` is `docker.io/library/app:latest`. Undefined if it is none. */
export function fullImageName(name: string): string | undefined {
  const [, first, rest, tag = ':latest'] = NAME.exec(name) ?? [];
  if (!rest) return undefined;
  const isRegistry = first !== undefined && (first === 'localhost' || /[.:]/.test(first));
  const [registry, path] = isRegistry ? [first, rest] : ['docker.io', first ? `${first}/${rest}` : rest];
  if (path !== path.toLowerCase()) return undefined;
  if (registry !== 'docker.io' && registry !== 'index.docker.io') return `${registry}/${path}${tag}`;
  return `docker.io/${path.includes('/') ? '' : 'library/'}${path}${tag}`;
}
