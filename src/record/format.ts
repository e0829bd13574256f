/** A later release wrote this. It is whole, and must be left as it is. */
export class NewerFormat extends Error {
  override name = 'NewerFormat';
}

export function checkFormat(what: string, format: number, latest: number): void {
  if (!(format > latest)) return;
  throw new NewerFormat(
    `${what} has format ${format}, and this version of Sluice reads up to ${latest}. Upgrade Sluice.`,
  );
}
