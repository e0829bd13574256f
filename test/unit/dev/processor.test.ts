import { expect, test } from 'vitest';
import { requireAvx } from '../../../src/dev/tools/prerequisites.ts';

const cpuinfo = (flags: string) => `processor\t: 0\nflags\t\t: ${flags}\nbugs\t\t:\n`;

test.each(['fpu avx avx2', 'fpu sse2 avx'])('a processor with the flags "%s" can run MongoDB', (flags) => {
  expect(() => requireAvx(cpuinfo(flags))).not.toThrow();
});

test.each(['fpu sse2', 'fpu avx_vnni'])('one with "%s" is refused, with the way forward', (flags) => {
  expect(() => requireAvx(cpuinfo(flags))).toThrow(/needs a processor with AVX.*"host"/);
});
