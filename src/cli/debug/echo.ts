/** The runner echoes input into the log. The person's own terminal has shown it already, so it is taken out again. */
export class Echoes {
  readonly #awaited: Buffer[] = [];

  expect(typed: Buffer): void {
    this.#awaited.push(typed);
  }

  without(output: Buffer): Buffer {
    const parts: Buffer[] = [];
    let rest = output;
    // An echo in which a Secret is masked never matches, so a later one settles those before it.
    for (const typed of [...this.#awaited]) {
      const at = rest.indexOf(typed);
      if (at < 0) continue;
      parts.push(rest.subarray(0, at));
      rest = rest.subarray(at + typed.length);
      this.#awaited.splice(0, this.#awaited.indexOf(typed) + 1);
    }
    return Buffer.concat([...parts, rest]);
  }
}
