// The reference MCP server. Without arguments it speaks stdio. With HOST and PORT it speaks HTTP, to whoever has $TOKEN.
import { mkdtempSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { tmpdir } from 'node:os';

const [host, port] = process.argv.slice(2);

if (host) {
  // It would listen on every interface, and it checks no credential.
  const socketPath = `${mkdtempSync(`${tmpdir()}/everything-`)}/socket`;
  process.env.PORT = socketPath;
  await import('@modelcontextprotocol/server-everything/dist/transports/streamableHttp.js');
  const front = createServer((incoming, reply) => {
    const { url: path, method, headers } = incoming;
    if (headers.authorization !== `Bearer ${process.env.TOKEN.trim()}`)
      return void reply.writeHead(401).end(`"${headers.authorization}" is not known.`);
    const pass = (answer) => answer.pipe(reply.writeHead(answer.statusCode, answer.headers));
    incoming.pipe(request({ socketPath, path, method, headers, agent: false }, pass));
  }).listen(Number(port), host, () => console.log(`port ${front.address().port}`));
} else {
  await import('@modelcontextprotocol/server-everything/dist/transports/stdio.js');
}
