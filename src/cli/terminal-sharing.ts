/** What has taken over the terminal, as `sluice watch` does. */
export interface TerminalOwner {
  close(): void;
  open(): void;
}

let owner: TerminalOwner | undefined;

export function setTerminalOwner(next: TerminalOwner | undefined): void {
  owner = next;
}

/** Does something that needs the terminal as the shell left it, such as a program that prompts. */
export async function withPlainTerminal<T>(work: () => Promise<T>): Promise<T> {
  owner?.close();
  try {
    return await work();
  } finally {
    owner?.open();
  }
}
