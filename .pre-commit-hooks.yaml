# Each hook reads the whole project: a change to the source alone can make the docs wrong.
- id: packdocs
  name: packdocs check
  description: Fails when the docs of agent tools disagree with their source.
  entry: scripts/pre-commit.mjs check
  language: script
  pass_filenames: false
  always_run: true

- id: packdocs-generate
  name: packdocs generate
  description: Fills the marked regions of the docs from the source.
  entry: scripts/pre-commit.mjs generate
  language: script
  pass_filenames: false
  always_run: true
