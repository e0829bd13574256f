import { writeFileSync } from 'node:fs';
import { GIT_HOST_ENV } from '../protocol/git.ts';

/** A Secret that was made from a file has its line end, which git would take for the end of the answer. */
const ANSWER = String.raw`!f() { [ "$1" != get ] || for line in "username=$GIT_USERNAME" "password=$GIT_PASSWORD"; do printf %s "$line" | tr -d '\r\n'; echo; done; }; f`;

export function quoted(value: string): string {
  if (/[\0\n]/.test(value)) throw new Error(`git cannot take ${JSON.stringify(value)}`);
  return `"${value.replace(/["\\]/g, '\\$&')}"`;
}

export const IDENTITY = '[user]\nname = Sluice\nemail = sluice@localhost\n';

/** The scheme, host and port of an HTTP or HTTPS URL. */
const serverOf = (url = ''): string | undefined => (/^https?:\/\//i.test(url) ? URL.parse(url)?.origin : undefined);

function namedServer(env: NodeJS.ProcessEnv): string | undefined {
  const [own, ofSecret] = [env[GIT_HOST_ENV.named]?.trim(), env[GIT_HOST_ENV.ofSecret]?.trim()];
  const host = own || ofSecret;
  if (!host) return undefined;
  const server = serverOf(host.includes('://') ? host : `https://${host}`);
  // git would take a star for any name.
  if (server && !server.includes('*')) return server;
  const source = own ? GIT_HOST_ENV.named : 'the key "host" of the Secret with GIT_PASSWORD';
  throw new Error(`${source} has to be one host, such as git.example.com, or an HTTP or HTTPS URL`);
}

/** A capsule's `origin` narrows its host to that one repository. */
function scopeOf(env: NodeJS.ProcessEnv, origin?: string): string | undefined {
  const server = namedServer(env) ?? serverOf(origin ?? env[GIT_HOST_ENV.cloned]);
  return server && server === serverOf(origin) ? origin : server;
}

/** Asked only if the helper before it has not answered. git's own message would be about a missing terminal. */
function refusal(scope: string | undefined): string {
  const why = scope
    ? `they are for ${serverOf(scope) === scope ? scope : 'the origin'} alone`
    : 'nothing says which host they are for';
  const text = `GIT_USERNAME and GIT_PASSWORD were not sent: ${why}. Name their host in the key "host" of their Secret, or in the step's ${GIT_HOST_ENV.named}.`;
  return `!f() { [ "$1" != get ] || echo '${text.replaceAll("'", String.raw`'\''`)}' >&2; }; f`;
}

/** The helper reads the variables when it is asked, so no file holds the password. git asks anew after a redirect. */
export function credentialHelper(env: NodeJS.ProcessEnv, origin?: string): string {
  if (env.GIT_USERNAME === undefined || env.GIT_PASSWORD === undefined) return '';
  const scope = scopeOf(env, origin);
  const answer = scope ? `[credential ${quoted(scope)}]\nhelper = ${quoted(ANSWER)}\n` : '';
  return `${answer}[credential]\nhelper = ${quoted(refusal(scope))}\n`;
}

function created(file: string, text: string): boolean {
  try {
    writeFileSync(file, text, { flag: 'wx' });
    return true;
  } catch {
    return false;
  }
}

/** Writes the global settings, and gives the variables that git needs to find them. */
export function configureGit(env: NodeJS.ProcessEnv, folder: string): NodeJS.ProcessEnv {
  // Mounted repositories belong to other users, and git takes `safe` only from a global or system file.
  const config = `[safe]\ndirectory = *\n${IDENTITY}${credentialHelper(env)}`;
  if (env.HOME && env.HOME === process.env.HOME && created(`${env.HOME}/.gitconfig`, config)) return {};
  // The step has a home of its own, whose settings come before these.
  writeFileSync(`${folder}/gitconfig`, `${config}[include]\npath = /etc/gitconfig\n`);
  return { GIT_CONFIG_SYSTEM: env.GIT_CONFIG_SYSTEM ?? `${folder}/gitconfig` };
}
