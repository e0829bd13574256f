import { checkTemplate } from '../templates/index.ts';

interface Templated {
  name: string;
  defaultTemplate?: string;
}

export interface Stuck<T> {
  argument: T;
  needs: string[];
}

/** Orders arguments so that each default follows those that it reads. Those in or behind a cycle are `stuck`. */
export function orderDefaults<T extends Templated>(templated: T[]): { ordered: T[]; stuck: Array<Stuck<T>> } {
  const waiting = templated
    .map((argument) => {
      const { args } = checkTemplate(argument.defaultTemplate ?? '', { mode: 'value' }).reads;
      return { argument, readsAll: args === 'all', needs: args === 'all' ? [] : [...args] };
    })
    // One that reads `args` as a whole goes as late as it can.
    .sort((one, other) => Number(one.readsAll) - Number(other.readsAll));
  const pending = new Set(templated.map(({ name }) => name));
  const nextReady = () => waiting.findIndex(({ needs }) => !needs.some((name) => pending.has(name)));
  const ordered: T[] = [];
  for (let index = nextReady(); index >= 0; index = nextReady()) {
    for (const { argument } of waiting.splice(index, 1)) {
      ordered.push(argument);
      pending.delete(argument.name);
    }
  }
  const stuck = waiting.map(({ argument, needs }) => ({ argument, needs: needs.filter((name) => pending.has(name)) }));
  return { ordered, stuck };
}
