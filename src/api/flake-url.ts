import { z } from 'zod';

export interface FlakeReference {
  url: string;
  /** Without it, every workflow of the flake is meant. */
  name?: string;
}

/** Splits FLAKE#NAME. NAME may be the whole attribute path, and an empty FLAKE is the current folder. */
export function parseReference(text: string): FlakeReference {
  const at = text.lastIndexOf('#');
  if (at < 0) return { url: text };
  const url = text.slice(0, at) || '.';
  const name = text
    .slice(at + 1)
    .replace(/^tix\.workflows(\.|$)/, '')
    .replace(/^"(.*)"$/, '$1');
  return name ? { url, name } : { url };
}

const COMMIT = /^[0-9a-f]{40}$/;
const NAR_HASH = /^sha256-[A-Za-z0-9+/ ]{43}=$/;

/** Whether the URL can only ever mean one content: it has a whole commit hash or a narHash that Nix checks. */
export function isPinned(url: string): boolean {
  const [, scheme = '', place = '', query = ''] = /^([a-z][a-z0-9+]*):([^?#\s]+)(?:\?([^#\s]*))?$/.exec(url) ?? [];
  const parameters = new URLSearchParams(query);
  const has = (key: string, form: RegExp) =>
    parameters.getAll(key).length === 1 && form.test(parameters.get(key) ?? '');
  if (/^(github|gitlab|sourcehut)$/.test(scheme)) return has('rev', COMMIT) || COMMIT.test(place.split('/')[2] ?? '');
  if (/^git(\+(https?|ssh|file))?$/.test(scheme)) return has('rev', COMMIT);
  // Elsewhere `rev` is a mere label.
  return /^(path|(tarball\+)?(https?|file))$/.test(scheme) && has('narHash', NAR_HASH);
}

const nixString = (text: string) => `"${text.replaceAll(/["\\$]/g, '\\$&')}"`;

const applyTo = (names?: string[]) => `all:
  let
    inherit (builtins) attrNames concatMap filter getContext isList listToAttrs mapAttrs unsafeDiscardStringContext;
    wanted = ${names ? `filter (name: all ? \${name}) [ ${names.map(nixString).join(' ')} ]` : 'attrNames all'};
    listAt = key: set: if isList (set.\${key} or null) then set.\${key} else [ ];
    describe = package:
      let path = "\${package}"; context = getContext path;
      in {
        name = unsafeDiscardStringContext path;
        value = concatMap (drvPath: map (output: { inherit drvPath output; }) (listAt "outputs" context.\${drvPath})) (attrNames context);
      };
    read = spec: { inherit spec; packages = listToAttrs (map describe (concatMap (listAt "packages") (listAt "steps" spec))); };
  in {
    names = attrNames all;
    workflows = listToAttrs (map (name: { inherit name; value = read all.\${name}; }) wanted);
  }`;

/** For every Nix command on a user's flake: nothing is written to it, built unasked, or taken from its `nixConfig`. */
const flags = [
  ...['--extra-experimental-features', 'nix-command flakes'],
  // With --no-write-lock-file beside it, Nix would fetch unlocked inputs instead of refusing them.
  '--no-update-lock-file',
  ...['--option', 'allow-import-from-derivation', 'false'],
  ...['--option', 'accept-flake-config', 'false'],
  ...['--option', 'pure-eval', 'true'],
];

const evaluation = z.object({
  names: z.array(z.string()),
  workflows: z.record(
    z.string(),
    z.object({
      spec: z.unknown(),
      packages: z.record(z.string(), z.array(z.object({ drvPath: z.string(), output: z.string() }))),
    }),
  ),
});
export type Evaluation = z.infer<typeof evaluation>;

/**
 * How the command line and the cluster read a flake. `nix ...EVALUATE.args(url, names)` prints
 *
 *     { "names": [every workflow of the flake, sorted],
 *       "workflows": { NAME: { "spec": a Workflow's spec, not yet checked, with store paths in `packages`,
 *                              "packages": { STORE_PATH: [{ "drvPath": "/nix/store/….drv", "output": "out" }] } } } }
 *
 * `workflows` has those of `names` that exist, or all without `names`; the others are not evaluated. Nothing is built,
 * but the .drv files are in the store afterwards, for `nix-store --realise DRVPATH!OUTPUT`. A package with an empty
 * list has no derivation: it is a source folder, which evaluation has copied to the store, or mere text.
 */
export const EVALUATE = {
  flags,
  apply: applyTo,
  args: (url: string, names?: string[]): string[] => [
    ...['eval', '--json', ...flags, '--apply', applyTo(names)],
    ...['--', `${url}#tix.workflows`],
  ],
  output: evaluation,
};
