import { cpus } from 'node:os';
import { join } from 'node:path';
import type { Tools } from '../tools/install.ts';
import { containerdSocket, nodeIp, registryPort, volumeProvisioner } from './addresses.ts';
import type { ClusterNode } from './folders.ts';

export const pauseImage = 'localhost/pause:1';

/** Ways in which a test can make a node differ from the others. */
export interface NodeOptions {
  /** The most that it offers to Pods. */
  cores?: number;
  withoutGvisor?: boolean;
}

const mirror = `[plugins."io.containerd.grpc.v1.cri".registry.mirrors."*"]
endpoint = ["http://${nodeIp}:${registryPort}"]
`;

function containerd({ dir }: ClusterNode, tools: Tools, { withoutGvisor }: NodeOptions): string {
  const text = JSON.stringify;
  const gvisor = `[plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runsc]
runtime_type = "io.containerd.runc.v2"
options = { BinaryName = ${text(join(dir, 'bin/gvisor-runtime'))} }
`;
  return `version = 2
disabled_plugins = ["io.containerd.internal.v1.opt"]
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = ${text(pauseImage)}
restrict_oom_score_adj = true
disable_apparmor = true
disable_hugetlb_controller = true
cni = { bin_dir = ${text(tools.cniPlugins)}, conf_dir = ${text(join(dir, 'etc/cni'))} }
[plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc]
runtime_type = "io.containerd.runc.v2"
${withoutGvisor ? '' : gvisor}${mirror}`;
}

function kubelet({ dir, ip }: ClusterNode, { cores }: NodeOptions): object {
  return {
    apiVersion: 'kubelet.config.k8s.io/v1beta1',
    kind: 'KubeletConfiguration',
    containerRuntimeEndpoint: `unix://${containerdSocket}`,
    address: ip,
    tlsCertFile: join(dir, 'pki/server.crt'),
    tlsPrivateKeyFile: join(dir, 'pki/server.key'),
    authentication: { anonymous: { enabled: false }, x509: { clientCAFile: join(dir, 'pki/ca.crt') } },
    authorization: { mode: 'Webhook' },
    clusterDNS: [nodeIp],
    clusterDomain: 'cluster.local',
    resolvConf: '',
    cgroupDriver: 'cgroupfs',
    failSwapOn: false,
    oomScoreAdj: 0,
    maxPods: 250,
    systemReserved: cores && { cpu: String(Math.max(0, cpus().length - cores)) },
    kubeAPIQPS: 500,
    kubeAPIBurst: 1000,
    registryPullQPS: 0,
    volumePluginDir: '/run/volume-plugins',
    // A collected image could not be pulled again.
    imageGCHighThresholdPercent: 100,
    evictionHard: { 'nodefs.available': '100Mi', 'imagefs.available': '100Mi' },
    // Makes the kubelet tolerate host settings that it may not change.
    featureGates: { KubeletInUserNamespace: true },
  };
}

const network = ({ ip, range }: ClusterNode) => ({
  cniVersion: '0.4.0',
  name: 'pods',
  plugins: [
    {
      // The node routes all of a Pod's traffic, so its firewall sees it. Across a bridge it might not.
      type: 'ptp',
      ipam: {
        type: 'host-local',
        // Addresses are forgotten when the node stops, as their Pods are.
        dataDir: '/run/cni-addresses',
        ranges: [[{ subnet: range, gateway: ip }]],
        routes: [{ dst: '0.0.0.0/0' }],
      },
    },
  ],
});

const corefile = `cluster.local in-addr.arpa {
  bind ${nodeIp}
  errors
  kubernetes cluster.local in-addr.arpa {
    kubeconfig etc/kubeconfig
    pods insecure
  }
}
. {
  bind ${nodeIp}
  template ANY ANY {
    rcode NXDOMAIN
  }
}
`;

/** The components' configuration, by path below the node's folder. */
export function configFiles(node: ClusterNode, tools: Tools, options: NodeOptions = {}): Record<string, string> {
  return {
    'etc/containerd.toml': containerd(node, tools, options),
    'etc/kubelet.json': JSON.stringify(kubelet(node, options), null, 2),
    'etc/cni/pods.conflist': JSON.stringify(network(node), null, 2),
    ...(node.number === 1 && { 'etc/Corefile': corefile }),
  };
}

export const builtInObjects = (nodes: number) => [
  { apiVersion: 'node.k8s.io/v1', kind: 'RuntimeClass', metadata: { name: 'gvisor' }, handler: 'runsc' },
  {
    apiVersion: 'storage.k8s.io/v1',
    kind: 'StorageClass',
    metadata: { name: 'standard', annotations: { 'storageclass.kubernetes.io/is-default-class': 'true' } },
    provisioner: volumeProvisioner,
    // With one node there is no choice to wait for.
    volumeBindingMode: nodes > 1 ? 'WaitForFirstConsumer' : 'Immediate',
  },
];
