import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/fixtures/**'],
    // Many tests start real processes; these only end a hang, and measure nothing.
    testTimeout: 120_000,
    hookTimeout: 600_000,
  },
});
