import { expect, test } from 'vitest';
import { namesFor } from '../../../src/dev/images/archive.ts';
import { fullImageName } from '../../../src/dev/images/names.ts';
import { serviceOf } from '../../../src/dev/node/other-registries.ts';

test.each([
  ['app', 'docker.io/library/app:latest'],
  ['app:1', 'docker.io/library/app:1'],
  ['team/app:V1', 'docker.io/team/app:V1'],
  ['docker.io/app:1', 'docker.io/library/app:1'],
  ['localhost/app', 'localhost/app:latest'],
  ['host:5000/a/b', 'host:5000/a/b:latest'],
  ['ghcr.io/team/my_app:1.2', 'ghcr.io/team/my_app:1.2'],
  ['App', undefined],
  ['Team/app', undefined],
  ['app:', undefined],
  ['--all', undefined],
  ['', undefined],
])('a node knows %j as %j', (name, full) => expect(fullImageName(name)).toBe(full));

test('each image of an archive gets a name, or the archive is refused with the mend', () => {
  const [named, nameless] = [
    ['app:1', 'a'],
    ['import-2026-01-01@b', 'b'],
  ];
  const names = (imported, given?) => Object.fromEntries(namesFor(imported, given));
  expect(names([named, ['import-2026-01-01@a', 'a']])).toEqual({ 'docker.io/library/app:1': 'app:1' });
  expect(names([nameless], 'localhost/given:1')).toEqual({ 'localhost/given:1': 'import-2026-01-01@b' });
  expect(() => names([nameless])).toThrow('--name NAME:TAG');
  expect(() => names([named, nameless], 'localhost/given:1')).toThrow('holds 2 images');
  expect(() => names([])).toThrow('no image');
});

test.each([
  ['registry.team.svc.cluster.local:5000', { host: 'registry.team.svc.cluster.local', port: '5000' }],
  ['registry.team.svc', { host: 'registry.team.svc.cluster.local', port: '80' }],
  ['registry.team.svc.example.com', undefined],
  ['docker.io', undefined],
])('the registry %s is the Service %j', (registry, service) => expect(serviceOf(registry)).toEqual(service));
