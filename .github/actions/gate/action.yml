name: framegate
description: Fails a pull request that makes the app look different or feel slower.

inputs:
  suite:
    description: The suite file.
    default: framegate.yaml
  against:
    description: The commit to compare with. Empty judges by the stored goldens and budgets alone.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
  arguments:
    description: More arguments for `framegate run`, split at white space.
    default: ""
  packages:
    description: Debian packages that the app needs in the image, such as "nodejs postgresql".
    default: ""
  snapshot:
    description: Takes the image's packages from Debian's archive at a moment like 20270101T000000Z.
    default: ""
  program:
    description: A framegate that is installed already. No image is built, and it picks the fence.
    default: ""
  artifact:
    description: The name of the uploaded run folder.
    default: perf-baselines
  gate:
    description: With "false", only puts framegate on PATH, as for `framegate merge`.
    default: "true"

outputs:
  ran:
    description: Whether the change was in scope, as "true" or "false".
    value: ${{ steps.scope.outputs.run }}

# Inputs reach the shell only as variables, never as text of a script.
runs:
  using: composite
  steps:
    - id: name
      if: inputs.program == ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/steps.sh" name'
      env:
        PACKAGES: ${{ inputs.packages }}
        SNAPSHOT: ${{ inputs.snapshot }}

    - id: cache
      if: inputs.program == ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/framegate
        key: ${{ steps.name.outputs.key }}

    - if: inputs.program == '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/steps.sh" build'
      env:
        PACKAGES: ${{ inputs.packages }}
        SNAPSHOT: ${{ inputs.snapshot }}

    # Now, since the cache's own last step does not run after a failing gate.
    - if: inputs.program == '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/framegate
        key: ${{ steps.name.outputs.key }}

    - id: scope
      if: inputs.gate == 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/steps.sh" scope'
      env:
        PROGRAM: ${{ inputs.program }}
        SUITE: ${{ inputs.suite }}
        BASE: ${{ github.event.pull_request.base.sha }}

    - id: gate
      if: steps.scope.outputs.run == 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/steps.sh" gate'
      env:
        PROGRAM: ${{ inputs.program }}
        SUITE: ${{ inputs.suite }}
        AGAINST: ${{ inputs.against }}
        BASE: ${{ github.event.pull_request.base.sha }}
        ARGUMENTS: ${{ inputs.arguments }}

    - if: always() && steps.gate.outputs.folder != ''
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact }}
        path: ${{ steps.gate.outputs.folder }}
        if-no-files-found: ignore
