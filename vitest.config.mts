import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/fixtures/**'],
    // Much of a test's time is spent waiting for a process, so no core needs to be kept free.
    maxWorkers: '100%',
    // Many tests start real processes; these only end a hang, and measure nothing.
    testTimeout: 120_000,
    hookTimeout: 600_000,
  },
});
