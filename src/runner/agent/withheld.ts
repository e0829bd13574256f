/** A request, an item of its input such as `additional_tools`, or a namespace of tools. */
interface Holder {
  name?: unknown;
  tools?: unknown;
  input?: unknown;
}

function without(holder: Holder | null, names: unknown[]): Holder | null {
  if (!Array.isArray(holder?.tools)) return holder;
  const kept = holder.tools.filter((tool: Holder | null) => !names.includes(tool?.name));
  return { ...holder, tools: kept.map((tool) => without(tool, names)) };
}

/** Takes the tools that a harness cannot be told to leave out from a request, wherever it offers them. */
export function withoutTools(body: Buffer, names: string[]): Buffer {
  if (names.length === 0) return body;
  const call = without(JSON.parse(body.toString()), names);
  const input = Array.isArray(call?.input) ? call.input.map((item) => without(item, names)) : call?.input;
  return Buffer.from(JSON.stringify({ ...call, input }));
}
