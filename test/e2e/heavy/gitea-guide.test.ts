import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { DEFAULT_NAMESPACE } from '../../../src/api/names.ts';
import { writeFiles } from '../../../src/dev/files.ts';
import { projectRoot } from '../../../src/dev/places.ts';
import { verdict } from '../../nix/recipes.ts';
import { bin, repository, run, scratch } from '../../nix/support.ts';
import { apply, eventually, freshNamespace, getJson, kubectl } from '../support/cluster.ts';
import { startGitea } from '../support/gitea.ts';
import { script, shellCall } from '../support/models.ts';
import { runNamed } from '../support/runs.ts';

const PAGE = readFileSync(join(projectRoot, 'docs/tasks/gitea.md'), 'utf8');

/** The first commands under a heading of the guide. */
const commandsOf = (heading) => new RegExp(`^## ${heading}\n.*?^\`\`\`sh\n(.*?)^\`\`\``, 'ms').exec(PAGE)[1];

// It never ends for the guide's first commit, so that the second finds its Run under way.
const CHECK = `#!/bin/sh
if [ "$(git log -1 --format=%s)" = 'Try Sluice' ]; then sleep 3600; fi
sort -c stock`;

const CHAT = `require('node:http').createServer(async (request, reply) => {
  console.log(await require('node:stream/consumers').text(request));
  reply.end('ok');
}).listen(8080);`;

/** A chat's incoming webhook, which keeps what it gets in its log. */
async function startChat(namespace) {
  const [metadata, labels] = [{ name: 'chat' }, { app: 'chat' }];
  const operator = await getJson(DEFAULT_NAMESPACE, 'deployment', 'sluice');
  const container = {
    name: 'chat',
    image: operator.spec.template.spec.containers[0].image,
    command: ['node', '--eval', CHAT],
    securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } },
  };
  const securityContext = { runAsNonRoot: true, seccompProfile: { type: 'RuntimeDefault' } };
  await apply(
    namespace,
    { apiVersion: 'v1', kind: 'Service', metadata, spec: { selector: labels, ports: [{ port: 8080 }] } },
    {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { ...metadata, labels },
      spec: { containers: [container], securityContext },
    },
  );
  const log = async () => (await kubectl(['logs', '-n', namespace, 'chat'])).stdout.split('\n').filter(Boolean);
  return {
    url: `http://chat.${namespace}.svc.cluster.local:8080/hook`,
    messages: async () => (await log()).map((line) => JSON.parse(line).text),
  };
}

/** The reader's shell. Each call goes on with the variables and functions that the earlier ones set. */
async function openShell(namespace, gitea, variables) {
  const { dir: cwd } = await repository('sluice-checkout', {}, ['nix', 'examples']);
  const config = JSON.parse((await kubectl(['config', 'view', '--raw', '--flatten', '--output=json'])).stdout);
  for (const { context } of config.contexts) context.namespace = namespace;
  const command = `#!/bin/sh\nexec '${process.execPath}' '${join(projectRoot, 'src/cli/main.ts')}' "$@"\n`;
  const identity = '[user]\nname = Test\nemail = test@example.com\n';
  await writeFiles(scratch, { kubeconfig: JSON.stringify(config), '.gitconfig': identity, state: '' });
  await writeFiles(scratch, { 'bin/sluice': command }, 0o755);
  const env = {
    ...variables,
    PATH: [join(scratch, 'bin'), bin, process.env.PATH].join(delimiter),
    KUBECONFIG: join(scratch, 'kubeconfig'),
    // Gitea's name is the cluster's own, so curl and git are sent to the port that leads there.
    http_proxy: gitea.localUrl,
  };
  return async (commands, more = {}) => {
    const whole = `. ~/state\n${commands}\n{ declare -f; declare -p HOOK_SECRET 2>/dev/null || true; } >~/state`;
    const options = { cwd, env: { ...env, ...more }, reject: true, timeout: 300_000, stdin: 'ignore' };
    return (await run('bash', ['-euo', 'pipefail', '-c', whole], options)).stdout;
  };
}

test('the guide for Gitea works as it is written', { timeout: 1_200_000 }, async () => {
  const namespace = await freshNamespace();
  const [gitea, chat] = await Promise.all([startGitea(namespace), startChat(namespace)]);
  const shop = await gitea.createRepository('shop');
  const variables = {
    GITEA: gitea.url,
    GITEA_USER: gitea.user,
    GITEA_TOKEN: gitea.token,
    REPOSITORY: shop.fullName,
    CLONE: join(scratch, 'shop'),
    CHAT_URL: chat.url,
    AGENT: 'claude-code#small',
    NAMESPACE: namespace,
    HOOKS: /^HOOKS=(\S+)/m.exec(PAGE)[1],
  };
  expect(commandsOf('What you need').match(/\b[A-Z_]+(?==)/g)).toEqual(Object.keys(variables));
  const shell = await openShell(namespace, gitea, variables);
  const follow = (heading, more = {}) => shell(commandsOf(heading), more);
  const head = () => shell('git -C "$CLONE" rev-parse HEAD');
  const runsOf = async (trigger) => (await getJson(namespace, 'runs', '-l', `sluice.dev/trigger=${trigger}`)).items;
  const checkOf = (sha) =>
    eventually(async () => (await runsOf('on-push')).find(({ spec }) => spec.arguments.ref === sha));
  const shows = (sha, status, description) =>
    eventually(async () => {
      const { statuses } = await shop.api('GET', `/commits/${sha}/status`);
      expect(statuses).toMatchObject([
        { context: 'sluice/ci', status, description: expect.stringContaining(description) },
      ]);
    });

  await shop.push(`echo pears >stock; echo ${btoa(CHECK)} | base64 -d >check; chmod +x check`);
  await shell(`git clone ${shop.url.replace('//', `//${gitea.user}:${gitea.token}@`)} "$CLONE"`);
  await follow('Store the secrets');
  await follow('Apply the Workflows and Triggers');
  await follow('Tell Gitea');

  await follow('Push');
  const first = await head();
  const { metadata: replaced } = await checkOf(first);
  await shows(first, 'pending', replaced.name);

  await follow('Push again');
  const second = await head();
  expect(await runNamed(namespace, replaced.name).finished()).toMatchObject({
    phase: 'Cancelled',
    reason: 'Superseded',
  });
  const { metadata: newer, spec } = await checkOf(second);
  expect(spec.arguments).toEqual({ repo: shop.url, ref: second, branch: 'main' });
  await runNamed(namespace, newer.name).succeeds();
  await shows(first, 'error', 'Superseded');
  await shows(second, 'success', newer.name);

  const model = script([
    { text: 'Append a line to stock.' },
    ...[shellCall('claude-code', 'echo quinces >>stock'), { text: 'Quinces are in stock.' }],
    { text: JSON.stringify(verdict('ACK')) },
  ]);
  const title = 'Stock {{ quinces }}; $(now)';
  const { number } = await shop.api('POST', '/issues', { title, body: model.marker });
  await follow('Label a ticket', { TICKET: `${number}` });
  const ticket = runNamed(namespace, (await eventually(async () => (await runsOf('on-ticket'))[0])).metadata.name);

  await shell(
    `post labels '{ "name": "fruit", "color": "#ffaa00" }'; post issues/${number}/labels '{ "labels": ["fruit"] }'`,
  );
  await eventually(async () =>
    expect((await runsOf('on-ticket')).map(({ status }) => status?.reason)).toContain('Skipped'),
  );

  const asking = await eventually(async () => {
    const status = await ticket.status();
    expect(status.gates ?? status.finishedAt).toBeDefined();
    return status;
  }, 600_000);
  expect(asking.gates, JSON.stringify(asking)).toHaveLength(1);
  const message = await eventually(async () => (await chat.messages())[0]);
  expect(message).toContain(`The Run ${ticket.name} waits for an answer at approve.\nPush "${title}"`);
  await shell(/^To approve: (.*)/m.exec(message)[1]);
  const { commit } = (await ticket.succeeds()).outputs;
  const { commit: pushed } = await shop.api('GET', `/branches/ticket-${number}`);
  expect([pushed.id, pushed.message]).toEqual([commit, expect.stringContaining(title)]);
  expect((await checkOf(commit)).spec.arguments.branch).toBe(`ticket-${number}`);

  expect(await follow('If nothing starts')).toContain(newer.name);
  expect(await chat.messages()).toHaveLength(1);
});
