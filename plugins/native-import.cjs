// Docusaurus loads a preset through jiti, which transpiles every module that it reaches, dynamic imports included.
// It leaves a .cjs file alone, so all that is imported from here is loaded by Node itself, and only once.
exports.importNatively = (url) => import(url);
