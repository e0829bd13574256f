import { expect, test } from 'vitest';
import { isPinned, parseReference } from '../../../src/api/flake-url.ts';
import { describeFailure } from '../../../src/nix/evaluate.ts';

const REV = 'a1'.repeat(20);
const HASH = `sha256-${'A+/'.repeat(14)}A=`;

test.each([
  ['.#ci', { url: '.', name: 'ci' }],
  ['#ci', { url: '.', name: 'ci' }],
  ['./flake', { url: './flake' }],
  ['./flake#', { url: './flake' }],
  ['.#tix.workflows', { url: '.' }],
  ['.#tix.workflows."a.b"', { url: '.', name: 'a.b' }],
  ['git+https://example.com/r?ref=main#ci', { url: 'git+https://example.com/r?ref=main', name: 'ci' }],
])('%s is split', (text, reference) => expect(parseReference(text)).toEqual(reference));

test.each([
  [`git+https://example.com/r?ref=main&rev=${REV}`, true],
  [`git://example.com/r?rev=${REV}&dir=ci`, true],
  [`github:owner/repo/${REV}`, true],
  [`github:owner/repo?rev=${REV}`, true],
  [`https://example.com/r.tar.gz?narHash=${HASH}`, true],
  [`https://example.com/r.tar.gz?narHash=${encodeURIComponent(HASH)}`, true],
  [`https://example.com/r.tar.gz?rev=${REV}`, false],
  [`git+https://example.com/r?ref=${REV}`, false],
  [`git+https://example.com/r?rev=${REV.slice(1)}`, false],
  [`git+https://example.com/r?rev=main&rev=${REV}`, false],
  [`git+https://example.com/r#?rev=${REV}`, false],
  [`git+https://example.com/${REV}`, false],
  [`github:owner/${REV}`, false],
  [`flake:workflows?rev=${REV}`, false],
  ['.', false],
])('%s is pinned: %s', (url, pinned) => expect(isPinned(url)).toBe(pinned));

test.each([
  [
    "error:\n  … while calling the 'deepSeq' builtin\n  at /nix/store/x:1:1:\n  1| a\n   | ^\n\n  \x1b[31;1merror:\x1b[0m No step.",
    'No step.',
  ],
  [
    "warning: dirty\nfatal: couldn't find remote ref x\nerror: program 'git' failed with exit code 128",
    "couldn't find remote ref x program 'git' failed with exit code 128",
  ],
  ['Segmentation fault', 'Segmentation fault'],
])('the cause is taken from %j', (stderr, cause) => expect(describeFailure(stderr)).toBe(cause));
