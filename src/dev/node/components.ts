import { scriptOf } from '../places.ts';
import { apiPort, type NodeAddress, nodeIp, serviceRange } from './addresses.ts';

export interface Component {
  name: string;
  program: string;
  args: string[];
  /** Started only once the API server is ready. */
  needsApi: boolean;
}

function component(name: string, needsApi: boolean, flags: Record<string, string | number | boolean>): Component {
  return { name, program: name, needsApi, args: Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`) };
}

// Socket files in the cluster's folder, out of reach even of Pods on the node's network. etcd wants a port in the name.
export const etcdSocket = 'etcd.sock:1';
const etcdClients = `unix://${etcdSocket}`;
const etcdPeers = 'unix://etcd.sock:2';
const kubeconfig = 'etc/kubeconfig';
const controller = { kubeconfig, 'leader-elect': false, 'secure-port': 0, 'kube-api-qps': 500, 'kube-api-burst': 1000 };

const controlPlane: Component[] = [
  component('etcd', false, {
    'data-dir': '/var/lib/etcd',
    'listen-client-urls': etcdClients,
    'advertise-client-urls': etcdClients,
    'listen-peer-urls': etcdPeers,
    'initial-advertise-peer-urls': etcdPeers,
    'initial-cluster': `default=${etcdPeers}`,
    'enable-grpc-gateway': false,
  }),
  component('kube-apiserver', false, {
    'etcd-servers': etcdClients,
    'advertise-address': nodeIp,
    'secure-port': apiPort,
    'tls-cert-file': 'pki/server.crt',
    'tls-private-key-file': 'pki/server.key',
    'client-ca-file': 'pki/ca.crt',
    'authorization-mode': 'RBAC',
    'service-account-issuer': 'https://kubernetes.default.svc',
    'service-account-key-file': 'pki/tokens.pub',
    'service-account-signing-key-file': 'pki/tokens.key',
    'service-cluster-ip-range': serviceRange,
    'enable-aggregator-routing': true,
    // Both need a newer etcd than conda-forge has.
    'feature-gates': 'SizeBasedListCostEstimate=false,WatchList=false',
    'kubelet-preferred-address-types': 'InternalIP',
    'kubelet-certificate-authority': 'pki/ca.crt',
    'kubelet-client-certificate': 'pki/admin.crt',
    'kubelet-client-key': 'pki/admin.key',
  }),
  component('kube-controller-manager', true, {
    ...controller,
    'root-ca-file': 'pki/ca.crt',
    'service-account-private-key-file': 'pki/tokens.key',
    'cluster-signing-cert-file': 'pki/ca.crt',
    'cluster-signing-key-file': 'pki/ca.key',
    'flex-volume-plugin-dir': '/run/volume-plugins',
  }),
  component('kube-scheduler', true, controller),
  component('coredns', true, { conf: 'etc/Corefile' }),
  {
    name: 'provisioner',
    program: process.execPath,
    args: [scriptOf('node/provisioner.ts')],
    needsApi: true,
  },
];

const everyNode = ({ name, ip }: NodeAddress): Component[] => [
  component('containerd', false, { config: 'etc/containerd.toml' }),
  component('kube-proxy', true, {
    kubeconfig,
    'iptables-localhost-nodeports': false,
    'iptables-min-sync-period': '0s',
    // Zero leaves the host's settings alone.
    'oom-score-adj': 0,
    'conntrack-max-per-core': 0,
    'conntrack-tcp-timeout-established': 0,
    'conntrack-tcp-timeout-close-wait': 0,
  }),
  component('kubelet', true, {
    kubeconfig,
    config: 'etc/kubelet.json',
    'node-ip': ip,
    'hostname-override': name,
  }),
  { name: 'policies', program: process.execPath, args: [scriptOf('policies/enforcer.ts')], needsApi: true },
];

/** Paths are relative to the node's folder. */
export const componentsOf = (node: NodeAddress): Component[] => [
  ...(node.number === 1 ? controlPlane : []),
  ...everyNode(node),
];
