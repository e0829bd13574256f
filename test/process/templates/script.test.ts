import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import * as fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { checkTemplate } from '../../../src/templates/index.ts';
import { loadRender } from '../../unit/templates/guest.ts';

const render = loadRender();
const folder = mkdtempSync(`${tmpdir()}/sluice-script-`);
afterAll(() => rmSync(folder, { recursive: true }));

function run(shell, source, args) {
  expect(checkTemplate(source, { mode: 'script' }).problems).toEqual([]);
  writeFileSync(`${folder}/script`, render(source, 'script', { args }));
  const [program, ...options] = shell.split(' ');
  const env = { PATH: process.env.PATH, LC_ALL: 'C.UTF-8' };
  return spawnSync(program, [...options, '-eu', 'script'], {
    cwd: folder,
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
    timeout: 30_000,
  });
}

const SYNTAX = [
  ...'\'"`\\$(){}[]*?~#!&|;<>%-= \t\n\r\x01\x7f',
  '$(echo x)',
  '${HOME}',
  '\nEOF\n',
  '_SLUICE_END',
  '\\c',
  '\\0',
  '{{ 1 }}',
];
const unit = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom(...SYNTAX) },
  fc.string({ unit: 'binary', maxLength: 2 }),
);
const strings = await fc.sample(
  fc.array(unit).map((parts) => parts.join('').replaceAll('\0', '')),
  { numRuns: 40 },
);
const values = ['', 'EOF', '\n\n', ...SYNTAX, ...strings];

// Each prints the value between < and >. The function `lines` is `cat` without a process.
const POSITIONS = {
  bare: "printf '<%s>' {{ v }}",
  'in a word': 'printf %s \\<{{ v }}\\>',
  'double quotes': 'printf %s "<{{ v }}>"',
  'single quotes': "printf %s '<{{ v }}>'",
  assignment: 'x={{ v }}; printf %s "<$x>"',
  substitution: `printf %s "$(printf %s '<{{ v }}'">")"`,
  'case in a substitution': `printf %s "$(case {{ v }} in "{{ v }}") printf '<%s>' {{ v }};; esac)"`,
  branches: `printf %s "<{% if loop.index is odd %}{{ v }}{% else %}"'{{ v }}'"{% endif %}>"`,
  'here-document': 'lines <<EOF\n<{{ v }}>\nEOF',
  'quoted here-document': "lines <<'EOF'\n<{{ v }}>\nEOF",
  'indented here-document': "lines <<-\\EOF # it's\n\t<{{ v }}>\n\tEOF",
  'here-document in a substitution': 'printf %s "$(lines <<"EOF"\n<{{ v }}>\nEOF\n)"',
};
const LINES = `lines() { IFS= read -r l; printf %s "$l"; while IFS= read -r l; do printf '\\n%s' "$l"; done; }\n`;

describe.each(process.env.SLUICE_TEST_SHELLS?.split(',') ?? ['dash', 'bash'])('%s', (shell) => {
  test.each(Object.entries(POSITIONS))('any string arrives literally: %s', (_name, position) => {
    const source = `${LINES}{% for v in args.values %}${position}\nprintf '\\0'\n{% endfor %}`;
    const { stdout, stderr } = run(shell, source, { values });
    expect(stderr).toBe('');
    expect(stdout.split('\0')).toEqual([...values.map((value) => `<${value}>`), '']);
  });

  test('a value of 1 MiB arrives', () => {
    const v = "é'$x\\\n\n".repeat(2 ** 17);
    const { stdout } = run(shell, "printf %s {{ args.v }}; cat <<'E'\n{{ args.v }}\nE", { v });
    expect(stdout === `${v}${v}\n`).toBe(true);
  });

  test.each([
    ["printf '<%s>' {{ args.list }}", '<a b><><*>'],
    ["printf '<%s>' x {{ [] }} {{ '-f' if false }} {{ '' }} {{ [] }}#y", '<x><><#y>'],
    ['x={{ args.list }}; printf "<%s>" "$x" "{{ args.list }}"', '<a b  *><a b  *>'],
    ["{{ 'echo a; echo' | raw }} {{ args.v }}", "a\nit's\n"],
    ['echo {{ \'"\' | raw }}{{ args.v }}"', "it's\n"],
    ["# don't {{ 'a\necho b' }}\necho a#{{ args.v }} $# ${#} # \"", "a#it's 0 0\n"],
    [
      "cat <<'A'; cat <<B\n$x `y` \\\n{{ args.v }}\\{{ 1 }}${{ 2 }}\nA\n\"$(echo {{ args.v }})\nB",
      "$x `y` \\\nit's\\1$2\n\"it's\n",
    ],
    ["cat <<E\na\\\nE\n'{{ args.v }}'\nE", "aE\n'it's'\n"],
    ['echo "${u:-"a}"}" $((1 << (2))) `echo \\"` {{ args.v }}', 'a} 4 " it\'s\n'],
    ['f() { case $1 in (a|b) echo {{ args.v }} ;; *) echo esac; esac; }; f a; (f c)', "it's\nesac\n"],
    ["sh -c 'echo \"$1\"' sh {{ args.v }}; trap 'echo x' EXIT", "it's\nx\n"],
    ["\uFEFF#!/usr/bin/env sh\r\nprintf %s {{ 'a\\r\\n' }}\r\n", 'a\r\n'],
  ])('%j', (source, expected) => {
    expect(run(shell, source, { list: ['a b', '', '*'], v: "it's" })).toMatchObject({ stdout: expected, stderr: '' });
  });

  test('line numbers are kept', () => {
    expect(run(shell, "#!/bin/sh\n: {{ 'a\\nb' }}\nno-such-command", {}).stderr).toMatch(/ 3: no-such-command/);
  });
});

test("bash's own syntax", () => {
  const source = `#!/bin/bash
    list=({{ args.list }}); echo \${#list[@]} $'\\''
    [[ {{ args.v }} =~ ^(a|i) && {{ args.v }} != {{ '*' }} ]] && cat <(echo {{ args.v }}) - <<< {{ args.list }}
    for ((i = 0; i < 1; i++)); do echo '{{ args.v }}'; done`;
  expect(run('bash', source, { list: ['a b', 'c'], v: "it's" }).stdout).toBe("2 '\nit's\na b c\nit's\n");
});

test('the #! line stays first, and a script without values stays as it is', () => {
  expect(render('#!/bin/bash\necho {{ 1 }}', 'script')).toMatch(/^#!\/bin\/bash\n/);
  expect(render('#!/usr/bin/python3\r\n{% if true %}print({{ 1 | raw }}){% endif %}', 'script')).toBe(
    '#!/usr/bin/python3\nprint(1)',
  );
});

test('NUL is an error', () => {
  for (const source of ['echo {{ args.v }}', 'echo {{ [args.v] }}', 'echo {{ args.v | raw }}']) {
    expect(() => render(source, 'script', { args: { v: 'a\0' } })).toThrow('NUL');
  }
});

test.each([
  'echo `echo @`',
  'echo $((@ + 1))',
  'echo "$[@]"',
  '((@))',
  'echo ${x:-@}',
  'echo "${x:-"@"}"',
  "echo $'@'",
  "echo $'\\'' @",
  'echo \\@',
  'echo "\\@"',
  'echo $@',
  'echo "$@"',
  'cat <<@\nx',
  'cat <<E\n$@\nE',
  'cat <<E\n`@`\nE',
  'cat <<E\n@',
  'eval @',
  'if x; then A=1 command eval "a @"; fi',
  'f() { eval "$(echo @)"; }',
  "trap 'rm @' EXIT",
  'sh -c "echo @"',
  "xargs /bin/bash -o pipefail -ec 'echo @'",
  'ssh -p 22 host ls @',
  'bash <<E\n@\nE',
  "cat <<'E' | sh -s x\n@\nE",
  'echo @ | sudo bash',
  'echo @ |\nsh',
  'bash <<< @',
  '[[ @ -eq 1 ]]',
  'a[@]=1',
  'a["@"]=1',
  'let x=@',
  'declare -i x=@',
  'export @',
  'read @',
  'printf -v @ x',
  'echo >&@',
  '#!/usr/bin/env python3\nprint("@")',
  '#!/bin/@\n',
  `${'$('.repeat(100)}@`,
])('%j is refused, at admission and when rendered', (script) => {
  const source = script.replace('@', '{{ args.v }}');
  expect(checkTemplate(source, { mode: 'script' }).problems).toEqual([
    expect.stringMatching(script.includes('$@') ? /drop the "\$"/ : /^Line \d: .*"env"/),
  ]);
  expect(() => render(source, 'script', { args: { v: 1 } })).toThrow('"env"');
  expect(checkTemplate(script.replace('@', '{{ args.v | raw }}'), { mode: 'script' }).problems).toEqual([]);
});

test.each([
  'echo {% if a %}"{% endif %}{{ v }}',
  'echo {% for a in b %}{{ v }}"{% endfor %}',
  '{% if a %}echo{% elif b %}{% if c %}:{% else %}eval{% endif %}{% endif %} {{ v }}',
])('%j is refused for one of its branches', (source) => {
  expect(checkTemplate(source, { mode: 'script' }).problems).toEqual([expect.stringContaining('"env"')]);
});

test.each([
  'ssh -i @ @ uptime',
  'bash ./tool -c @',
  'bash ./tool <<E\n@\nE',
  'echo eval @',
  'export A=@',
  'local a="@"',
  'read -r -p @ answer',
  '[ @ -eq 1 ]',
  'echo @; curl x | sh',
  'echo "${x:?it\'s unset}" @',
  'git -c a=@ commit -m @',
  'eval "$(tool init)"\ntool @',
  '#!/usr/bin/env -S bash -eu\necho @',
  '#!/bin/busybox sh\necho @',
  '{% if a %}if x; then{% endif %} echo @ {% if a %}; fi{% endif %}',
])('%j is accepted', (script) => {
  expect(checkTemplate(script.replaceAll('@', '{{ v }}'), { mode: 'script' }).problems).toEqual([]);
});
