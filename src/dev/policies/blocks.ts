import { isIPv4 } from 'node:net';
import type { V1IPBlock } from '@kubernetes/client-node';

interface Block {
  first: number;
  size: number;
}

function blockOf(cidr: string): Block[] {
  const [address = '', length] = cidr.split('/');
  if (!isIPv4(address)) return [];
  const size = 2 ** (32 - Number(length));
  const number = address.split('.').reduce((sum, part) => sum * 256 + Number(part), 0);
  return [{ first: number - (number % size), size }];
}

const textOf = ({ first, size }: Block) =>
  `${[24, 16, 8, 0].map((shift) => (first >>> shift) & 255).join('.')}/${32 - Math.log2(size)}`;

const contains = (outer: Block, inner: Block) =>
  outer.first <= inner.first && inner.first + inner.size <= outer.first + outer.size;

function without(block: Block, holes: Block[]): Block[] {
  if (holes.some((hole) => contains(hole, block))) return [];
  if (!holes.some((hole) => contains(block, hole))) return [block];
  const size = block.size / 2;
  return [block.first, block.first + size].flatMap((first) => without({ first, size }, holes));
}

/** The IPv4 ranges that make up a block. An exception cannot be a rule that drops, since another rule may allow it. */
export const rangesOf = ({ cidr, except = [] }: V1IPBlock): string[] =>
  blockOf(cidr).flatMap((block) => without(block, except.flatMap(blockOf)).map(textOf));

export const isInRange = (address: string, range: string): boolean =>
  blockOf(range).some((outer) => blockOf(`${address}/32`).some((inner) => contains(outer, inner)));
