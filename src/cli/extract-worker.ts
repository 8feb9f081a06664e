import { serveExtraction } from '../extract/thread/serve.js';
import { tuneEngine } from './tune-engine.js';

// Node keeps its own modules compiled for the default flags only, so this waits until both threads have started.
tuneEngine();
// A rejection ends the thread, and reaches its owner as an error.
void serveExtraction();
