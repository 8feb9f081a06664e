# Each hook reads the whole project: a change to the source alone can make the docs wrong.
- id: packdocs
  name: packdocs check
  description: Fails when the docs of agent tools disagree with their source.
  entry: packdocs check
  language: node
  pass_filenames: false
  always_run: true

- id: packdocs-generate
  name: packdocs generate
  description: Fills the marked regions of the docs from the source.
  entry: packdocs generate
  language: node
  pass_filenames: false
  always_run: true
