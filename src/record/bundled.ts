/** The MongoDB that the chart installs. All of its objects have this name. */
export const BUNDLED = { name: 'sluice-mongodb', port: 27017, keyFile: '/tmp/key' } as const;

export const bundledUri = (password: string, host: string, port: number = BUNDLED.port): string =>
  `mongodb://sluice:${encodeURIComponent(password)}@${host}:${port}/sluice?authSource=admin&directConnection=true`;
