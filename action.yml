name: packdocs
description: Fails when the docs of agent tools disagree with their source. On a pull request, also lists what changed for callers.
branding:
  icon: check-circle
  color: green

inputs:
  working-directory:
    description: The folder that holds the packdocs config.
    default: .
  config:
    description: The config file, where it has a name of its own.
    default: ''
  since:
    description: The commit to compare the catalog with. By default, the base of the pull request or of the merge group.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
  live:
    description: Set to "true" to also run the recipes on the configured server.
    default: 'false'
  max-warnings:
    description: Fail on more warnings than this. By default, warnings do not fail.
    default: ''

runs:
  using: composite
  steps:
    - name: Name the build
      id: build
      shell: bash
      run: |
        key=$(node "$GITHUB_ACTION_PATH/scripts/install-cli.mjs" --key)
        printf 'key=%s\nhome=%s\n' "$key" "$RUNNER_TEMP/$key" >> "$GITHUB_OUTPUT"

    - name: Restore the build
      id: cache
      uses: actions/cache/restore@v4
      with:
        key: ${{ steps.build.outputs.key }}
        path: ${{ steps.build.outputs.home }}

    - name: Build the command line
      if: ${{ steps.cache.outputs.cache-hit != 'true' }}
      shell: bash
      env:
        PACKDOCS: ${{ steps.build.outputs.home }}
      run: node "$GITHUB_ACTION_PATH/scripts/install-cli.mjs" "$PACKDOCS"

    # Saved now, since a job that finds drift fails, and would save nothing at its end.
    - name: Save the build
      if: ${{ steps.cache.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v4
      with:
        key: ${{ steps.build.outputs.key }}
        path: ${{ steps.build.outputs.home }}

    # A quote that is pinned to a commit, and the base, can be read only from the history.
    - name: Fetch the history
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: |
        if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
          git fetch --quiet --unshallow origin HEAD "$(git rev-parse HEAD)" ||
            echo "::warning title=packdocs::The history could not be fetched, so pinned quotes are unchecked. Check out with fetch-depth: 0."
        fi

    - name: Check the docs
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PACKDOCS: ${{ steps.build.outputs.home }}
        BASE: ${{ inputs.since }}
        CONFIG: ${{ inputs.config }}
        LIVE: ${{ inputs.live }}
        MAX_WARNINGS: ${{ inputs.max-warnings }}
      run: |
        flags=(--format github)
        if [ -n "$BASE" ]; then
          if git cat-file -e "$BASE^{commit}" 2>/dev/null || git fetch --quiet --no-tags origin "$BASE"; then
            flags+=(--since "$BASE")
          else
            echo "::warning title=packdocs::The base could not be fetched, so the check does not know the earlier names."
          fi
        fi
        [ -z "$CONFIG" ] || flags+=(--config "$CONFIG")
        [ "$LIVE" != true ] || flags+=(--live)
        [ -z "$MAX_WARNINGS" ] || flags+=(--max-warnings "$MAX_WARNINGS")
        node "$PACKDOCS/bin/packdocs.mjs" check "${flags[@]}"
