// Real maps and sprites from other projects, which cannot be committed here.

/** The folder that holds them, or undefined. Pages find it at /data/. */
export const dataFolder = process.env.ISORELIEF_DATA || undefined;

/** `needsData(test)('name', handler)` is `test('name', handler)`, or a counted skip without the data. */
export const needsData = (test) => (dataFolder ? test : test.skip);
