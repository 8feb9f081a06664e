name: packdocs
description: Fails when the docs of agent tools disagree with their source. On a pull request, also lists the catalog changes.
branding:
  icon: check-circle
  color: green

inputs:
  working-directory:
    description: The folder that holds the packdocs config.
    default: .
  live:
    description: Set to "true" to also run the recipes on the configured server.
    default: 'false'
  max-warnings:
    description: Fail on more warnings than this. By default, warnings do not fail.
    default: ''

runs:
  using: composite
  steps:
    - name: Install packdocs
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        [ -d dist ] || npm ci --no-audit --no-fund

    - name: Check the docs
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        LIVE: ${{ inputs.live }}
        MAX_WARNINGS: ${{ inputs.max-warnings }}
      run: |
        flags=(--format github)
        [ "$LIVE" != true ] || flags+=(--live)
        [ -z "$MAX_WARNINGS" ] || flags+=(--max-warnings "$MAX_WARNINGS")
        node "$GITHUB_ACTION_PATH/bin/packdocs.mjs" check "${flags[@]}"

    # The diff explains a failed check, so it runs then too. It only informs, and never fails the job.
    - name: List the catalog changes
      if: ${{ !cancelled() && github.event_name == 'pull_request' }}
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE: ${{ github.event.pull_request.base.sha }}
      run: |
        git cat-file -e "$BASE^{commit}" 2>/dev/null || git fetch --quiet --no-tags --depth=1 origin "$BASE" || true
        node "$GITHUB_ACTION_PATH/bin/packdocs.mjs" diff "$BASE" --format markdown >> "$GITHUB_STEP_SUMMARY" ||
          echo "::notice title=packdocs::The catalog could not be compared with the base of this pull request."
