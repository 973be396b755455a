import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string' },
    seconds: { type: 'string', default: '1' },
    runs: { type: 'string', default: '3' },
    script: { type: 'string' },
    profile: { type: 'boolean' },
    shot: { type: 'string' },
  },
});

/** The command line of `npm run bench`. See docs/testing.md. */
export const options = {
  ...values,
  names: positionals,
  only: values.only?.split(','),
  seconds: Number(values.seconds),
  runs: values.profile ? 1 : Number(values.runs),
};
