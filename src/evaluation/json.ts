const { rawJSON } = JSON as unknown as { rawJSON(text: string): unknown };

/** Parses JSON so that `JSON.stringify` gives each number back as it was written, such as 3.10. */
export const parseExactly = (text: string): unknown =>
  JSON.parse(text, (_key, value: unknown, context?: { source?: string }) =>
    typeof value === 'number' && context?.source && context.source !== String(value) ? rawJSON(context.source) : value,
  );
