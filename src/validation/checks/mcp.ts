import { error, placed, quote, repeats } from '../../api/problem.ts';
import { isTemplate } from '../../templates/portable/tags.ts';
import { isFaulty, type Subject } from '../subject.ts';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export function* toolsAreScriptsOrServers({ tools }: Subject) {
  for (const { value: tool, path } of tools) {
    const [isScript, isServer] = ['script' in tool, 'mcp' in tool];
    if (!isScript && !isServer) yield error(path, 'The tool does nothing. Give it "script" or "mcp".');
    if (isScript && isServer) yield error(path, 'A tool has "script" or "mcp", not both. Remove one.');
    if (isScript === isServer) continue;
    if (isScript && !('description' in tool))
      yield error([...path, 'description'], 'A script needs one, to tell the model what it does. Add it.');
    if (isScript && 'allow' in tool)
      yield error([...path, 'allow'], 'It lists the tools of an "mcp" server. Remove it.');
    if (isServer && 'arguments' in tool)
      yield error([...path, 'arguments'], "An MCP server declares its tools' arguments itself. Remove it.");
    for (const again of repeats(placed(tool.allow, [...path, 'allow']), (name) => name)) {
      yield error(again.path, `${quote(again.key)} is listed twice. Remove one.`);
    }
  }
}

export function* serversHaveOneWayIn({ tools }: Subject) {
  for (const { value, path: own } of tools) {
    const [{ mcp }, path] = [value, [...own, 'mcp']];
    if (!mcp) continue;
    if ('command' in mcp === 'url' in mcp) yield error(path, 'Give it either "command" or "url".');
    else if ('command' in mcp && 'headers' in mcp)
      yield error([...path, 'headers'], 'They are sent to a "url". Give a command its credentials in "env".');
    const [program, ...rest] = mcp.command ?? [];
    if (program && rest.length === 0 && !isTemplate(program) && /\s/.test(program))
      yield error([...path, 'command', 0], 'No shell reads it. Make each word an item, as in [npx, -y, SERVER].');
    const names = Object.keys(mcp.headers ?? {}).map((name) => ({ value: name, path: [...path, 'headers', name] }));
    for (const again of repeats(names, (name) => name.toLowerCase())) {
      yield error(again.path, 'This header is given twice, since case does not count. Remove one.');
    }
  }
}

export function* serversCanBeReached({ spec, tools }: Subject) {
  for (const { value: tool, path } of tools) {
    const written = tool.mcp?.url;
    if (written === undefined) continue;
    const [at, url] = [[...path, 'mcp', 'url'], isTemplate(written) ? undefined : URL.parse(written)];
    if (url === null || (url && !/^https?:$/.test(url.protocol))) {
      yield error(at, `${quote(written)} is no HTTP address. Write it as in https://mcp.example.com/mcp.`);
      continue;
    }
    if (url?.username || url?.password)
      yield error(at, 'It has a user or password in it. Take those from a Secret, in "headers".');
    const { network = 'none', services } = { ...spec.defaults, ...tool };
    // A template may give the address of one of the Pod's own services.
    const isInPod = url ? LOOPBACK.test(url.hostname) : services !== undefined;
    if (network !== 'none' || isInPod || isFaulty(tool, 'network') || isFaulty(spec.defaults ?? {}, 'network'))
      continue;
    yield error(at, `Its Pod has no network. Give the tool "network: { allow: [${url?.host ?? 'HOST'}] }".`);
  }
}
