// Written by `npm run generate` from src/api and src/deploy.
import { ApiObject } from 'cdk8s';

export class Workflow extends ApiObject {
  constructor(scope, id, props) {
    super(scope, id, { ...props, apiVersion: 'sluice.dev/v1', kind: 'Workflow' });
  }
}

export class Run extends ApiObject {
  constructor(scope, id, props) {
    super(scope, id, { ...props, apiVersion: 'sluice.dev/v1', kind: 'Run' });
  }
}

export class Lease extends ApiObject {
  constructor(scope, id, props) {
    super(scope, id, { ...props, apiVersion: 'sluice.dev/v1', kind: 'Lease' });
  }
}

export class Trigger extends ApiObject {
  constructor(scope, id, props) {
    super(scope, id, { ...props, apiVersion: 'sluice.dev/v1', kind: 'Trigger' });
  }
}
