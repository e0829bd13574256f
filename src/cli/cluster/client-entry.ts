// All that the command line uses of the Kubernetes library. A bundle of this file leaves the rest out.
export { KubeConfig } from '@kubernetes/client-node';
