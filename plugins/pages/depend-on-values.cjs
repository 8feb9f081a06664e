// A bundler reuses a compiled page while the page's own file is unchanged, and would publish its old counts.
// This loader changes nothing. It only makes each page depend on a file that changes with the catalog.
module.exports = function dependOnValues(source) {
  this.addDependency(this.getOptions().file);
  return source;
};
