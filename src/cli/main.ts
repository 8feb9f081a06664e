import { runProgram } from './program.js';

// Nothing else belongs here: a command that imported from this file would wait for itself.
await runProgram();
