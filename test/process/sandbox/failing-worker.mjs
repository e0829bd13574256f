// No expression is known to crash or hang the real worker, so this one does it on request.
process.on('message', ({ source }) => {
  if (source === 'die') process.kill(process.pid, 'SIGKILL');
  if (source !== 'hang') process.send({ kind: 'done', outcome: { ok: true, value: { result: true } }, spent: false });
});
process.send({ kind: 'ready' });
