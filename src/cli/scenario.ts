import { type Scenario, scenario } from '../simulation/scenario.ts';
import { formatProblem } from '../validation/index.ts';
import { checkShape } from '../validation/shape.ts';
import { FileError, readYamlDocuments } from './manifests/index.ts';

/** Without a file, or with an empty one, every step succeeds. */
export async function loadScenario(file?: string): Promise<Scenario> {
  const [document, another] = file === undefined ? [] : await readYamlDocuments(file);
  if (file === undefined || !document) return scenario.parse({});
  if (another) throw new FileError(file, [{ line: another.lineOf([]), message: 'A scenario is one document.' }]);
  const { errors } = checkShape(scenario, document.object, []);
  if (errors.length === 0) return scenario.parse(document.object);
  throw new FileError(
    file,
    errors.map((problem) => ({ line: document.lineOf(problem.path), message: formatProblem(problem) })),
  );
}
