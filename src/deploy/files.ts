import { stringify } from 'yaml';
import project from '../../package.json' with { type: 'json' };
import { crdOf, RESOURCES } from '../api/crds.ts';
import { chartFiles } from './chart.ts';
import { nixFields } from './nix.ts';
import { plainInstall } from './plain.ts';
import { referencePage } from './reference.ts';
import { schemaFiles } from './schemas.ts';
import { constructFiles } from './typed-constructs.ts';

const NOTICE = 'Written by `npm run generate` from src/api and src/deploy.';

/** These hold nothing but generated files. */
export const GENERATED_FOLDERS = ['crds', 'charts/sluice', 'constructs', 'install', 'schemas'];

function withNotice(path: string, text: string): string {
  if (path.includes('/templates/')) return `{{- /* ${NOTICE} */}}\n${text}`;
  if (path.endsWith('.yaml')) return `# ${NOTICE}\n${text}`;
  if (/\.[jt]s$/.test(path)) return `// ${NOTICE}\n${text}`;
  return path.endsWith('.md') ? `<!-- ${NOTICE} -->\n${text}` : text;
}

/** Every generated file by its path in the repository. */
export function generatedFiles(): Map<string, string> {
  const yaml = (object: unknown) => stringify(object, { lineWidth: 0, aliasDuplicateObjects: false, version: '1.1' });
  const files = [
    ...RESOURCES.map(crdOf).map((crd) => [`crds/${crd.metadata.name}.yaml`, yaml(crd)] as const),
    ...Object.entries(chartFiles(project)).map(([path, text]) => [`charts/sluice/${path}`, text] as const),
    ['install/sluice.yaml', plainInstall(project.version).map(yaml).join('---\n')] as const,
    ...Object.entries({ ...schemaFiles(), ...constructFiles() }),
    ['docs/reference/fields.md', referencePage()] as const,
    ['nix/fields.json', nixFields()] as const,
  ];
  return new Map(files.map(([path, text]) => [path, withNotice(path, text)]));
}
