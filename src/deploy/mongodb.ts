import type { Construct } from 'constructs';
import type { Resources } from '../api/fields.ts';
import { OPERATOR } from '../api/names.ts';
import { BUNDLED } from '../record/bundled.ts';
import {
  fromPod,
  fromSecret,
  type Image,
  KEEP_DATA,
  OPERATOR_PROGRAM,
  Part,
  type PodSettings,
  RESTRICTED_CONTAINER,
  restrictedPod,
} from './objects.ts';

const { name: MONGODB, port: PORT, keyFile: KEY_FILE } = BUNDLED;

/** The official image's `mongodb` user. */
const USER = 999;
const LABELS = { 'app.kubernetes.io/name': 'sluice', 'app.kubernetes.io/component': 'mongodb' };

export interface MongodbProps {
  namespace: string;
  image: Image;
  operatorImage: Image;
  resources?: Resources;
  pod: PodSettings;
  storage: { size: string; storageClass?: string };
  /** The Secret that has the entry `password`. */
  passwordSecret: string;
  /** What the chart's own Secret is known to hold. */
  stored?: { password: string };
}

/**
 * The key is for members to know each other by, so a single member can have a new one at each start.
 * mongod binds only IPv4 unless it is told otherwise, and fails if it is told so without IPv6.
 */
const SERVE = [
  'read -r key < /proc/sys/kernel/random/uuid &&',
  `(umask 077 && printf %s "\${key//-/}" > ${KEY_FILE}) &&`,
  'case $POD_IPS in *:*) ipv6=--ipv6;; esac &&',
  `exec mongod --dbpath /data/db --bind_ip_all $ipv6 --replSet sluice --keyFile ${KEY_FILE} --oplogSize 512 --quiet`,
].join(' ');

/** The official image sets 0, with which MongoDB 8 crashes or refuses to start on Linux 6.19 to 7.0.13. */
const NO_PER_CPU_CACHES = { name: 'GLIBC_TUNABLES', value: 'glibc.pthread.rseq=1' };

/** Afterwards only a shell and a sleep are left. As process 1 the shell needs a trap to stop on SIGTERM. */
const BOOTSTRAP = [
  "trap 'exit 0' TERM;",
  `(${OPERATOR_PROGRAM} bootstrap-mongodb && : > /tmp/bootstrapped && exec sleep infinity) & wait $!`,
].join(' ');

const STARTUP = { periodSeconds: 1, timeoutSeconds: 5, failureThreshold: 1800 };
const TMP = { name: 'tmp', mountPath: '/tmp' };

const server = ({ image, resources }: MongodbProps) => ({
  name: 'mongod',
  image: image.reference,
  imagePullPolicy: image.pullPolicy,
  command: ['bash', '-c', SERVE],
  env: [fromPod('POD_IPS', 'status.podIPs'), NO_PER_CPU_CACHES],
  ports: [{ name: 'mongodb', containerPort: PORT }],
  startupProbe: { tcpSocket: { port: 'mongodb' }, ...STARTUP },
  resources,
  securityContext: RESTRICTED_CONTAINER,
  volumeMounts: [{ name: 'data', mountPath: '/data/db' }, TMP],
});

/** MongoDB lets its first user be created only over localhost, so this has to run in the same Pod. */
const setup = ({ operatorImage, passwordSecret }: MongodbProps) => ({
  name: 'setup',
  image: operatorImage.reference,
  imagePullPolicy: operatorImage.pullPolicy,
  command: ['sh', '-c', BOOTSTRAP],
  env: [fromSecret('MONGODB_PASSWORD', { name: passwordSecret, key: 'password' })],
  startupProbe: { exec: { command: ['sh', '-c', 'test -e /tmp/bootstrapped'] }, ...STARTUP },
  resources: { requests: { cpu: '10m', memory: '16Mi' }, limits: { memory: '512Mi' } },
  securityContext: RESTRICTED_CONTAINER,
  terminationMessagePolicy: 'FallbackToLogsOnError',
  volumeMounts: [TMP],
});

const claim = ({ storage }: MongodbProps) => ({
  metadata: { name: 'data' },
  spec: {
    accessModes: ['ReadWriteOnce'],
    resources: { requests: { storage: storage.size } },
    storageClassName: storage.storageClass,
  },
});

const statefulSet = (props: MongodbProps) => ({
  serviceName: MONGODB,
  replicas: 1,
  // The default policy would not replace a Pod that never became ready, as after a mistyped image.
  podManagementPolicy: 'Parallel',
  selector: { matchLabels: LABELS },
  template: {
    metadata: { labels: props.pod.labels(LABELS), annotations: props.pod.annotations({}) },
    spec: {
      automountServiceAccountToken: false,
      enableServiceLinks: false,
      securityContext: {
        ...restrictedPod(props.pod.id(USER)),
        fsGroup: props.pod.id(USER),
        fsGroupChangePolicy: 'OnRootMismatch',
      },
      containers: [server(props), setup(props)],
      volumes: [{ name: 'tmp', emptyDir: {} }],
      ...props.pod.placement,
    },
  },
  volumeClaimTemplates: [claim(props)],
});

/** mongod is reached even if the sidecar cannot start, as when its image has left the registry. */
const SERVICE = { selector: LABELS, ports: [{ name: 'mongodb', port: PORT }], publishNotReadyAddresses: true };

const ONLY_THE_OPERATOR = {
  podSelector: { matchLabels: LABELS },
  policyTypes: ['Ingress'],
  ingress: [{ from: [{ podSelector: { matchLabels: OPERATOR.podLabels } }], ports: [{ port: PORT }] }],
};

/** A replica set of one member, with authentication on. */
export class Mongodb extends Part {
  constructor(scope: Construct, props: MongodbProps) {
    super(scope, 'mongodb');
    const { namespace, stored } = props;
    const metadata = { name: MONGODB, namespace, labels: LABELS };
    // The operator writes the password.
    this.add('v1', 'Secret', { ...metadata, annotations: KEEP_DATA }, { stringData: stored });
    this.add('v1', 'Service', metadata, { spec: SERVICE });
    this.add('networking.k8s.io/v1', 'NetworkPolicy', metadata, { spec: ONLY_THE_OPERATOR });
    this.add('apps/v1', 'StatefulSet', metadata, { spec: statefulSet(props) });
  }
}
