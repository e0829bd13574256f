const QUANTITY = /^\+?(\d+(?:\.\d*)?|\.\d+)(?:[eE]([+-]?\d+)|([KMGTPE])i|([numkMGTPE]))?$/;

/** The amount of a Kubernetes quantity, such as 500m or 1Gi. Undefined for anything else, or less than zero. */
export function amountOf(quantity: string | number): number | undefined {
  const [, digits, exponent = 0, binary, decimal] = QUANTITY.exec(String(quantity)) ?? [];
  if (digits === undefined) return undefined;
  // Parsed in one go, so that 100m and 0.1 are the same number.
  const tens = decimal ? 3 * ('num kMGTPE'.indexOf(decimal) - 3) : exponent;
  const amount = Number(`${digits}e${tens}`) * (binary ? 1024 ** ('KMGTPE'.indexOf(binary) + 1) : 1);
  return Number.isFinite(amount) ? amount : undefined;
}
