/** All of these exist only in the cluster's own network namespaces. */
export const podRange = '10.88.0.0/16';
export const serviceRange = '10.96.0.0/16';
export const apiServiceIp = '10.96.0.1';
export const apiPort = 6443;
export const registryPort = 5000;
export const containerdSocket = '/run/containerd/containerd.sock';
export const volumeProvisioner = 'sluice.local/folder';

export const MAX_NODES = 8;

export interface NodeAddress {
  /** Counts from 1. The first node also runs the control plane, and routes between the others. */
  number: number;
  name: string;
  ip: string;
  /** Its Pods' part of `podRange`. */
  range: string;
  /** The device that leads to this node, on a node that is linked to it. */
  link: string;
}

export const anyPodDevice = 'veth+';
export const anyLink = 'link+';

export function addressOf(number: number): NodeAddress {
  const network = `10.88.${16 * (number - 1)}`;
  return {
    number,
    name: number === 1 ? 'sluice' : `sluice-${number}`,
    ip: `${network}.1`,
    range: `${network}.0/20`,
    link: `link${number}`,
  };
}

export const allAddresses = Array.from({ length: MAX_NODES }, (_, at) => addressOf(at + 1));

/** Those of the first node. */
export const { name: nodeName, ip: nodeIp } = addressOf(1);
