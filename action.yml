# docs/start/github-action.md describes this action. The scripts in action/ do the work, and get each input through the
# environment, so that no input is ever part of a command.
name: kernelpin
description: Gate AMD GPU kernels against their baselines with no GPU, and post the summary
branding:
  icon: cpu
  color: red

inputs:
  corpus:
    description: The folder of configs, or a selection. Without this or `kernels`, it is `corpus`.
  kernels:
    description: A folder of assembly or code objects, or one bundle or library, to gate in place of a corpus.
  launch-file:
    description: The launch file that says how to run the kernels.
  logic:
    description: The folder of logic files that describe TensileLite's kernels.
  baselines:
    description: The folder of baselines.
    default: baselines
  arguments:
    description: More arguments for `kernelpin gate`. Quotes group words, and nothing is expanded.
  working-directory:
    description: The folder that the gate runs in, and that the paths count from.
    default: .
  name:
    description: A title for the summary. It also tells apart two uses in one job that have the same paths.
  comment:
    description: Whether to keep the summary in a comment on the pull request, `true` or `false`.
    default: "true"
  token:
    description: The token that writes the comment.
    default: ${{ github.token }}

outputs:
  status:
    description: The gate's exit status. It is 0 for a pass, 1 for a finding, and 2 if the gate could not run.
    value: ${{ steps.gate.outputs.status }}
  reports:
    description: The folder with summary.md, report.html, junit.xml and gate.log.
    value: ${{ steps.plan.outputs.reports }}

runs:
  using: composite
  steps:
    - name: Name the caches
      id: plan
      shell: bash
      env:
        COMMENT: ${{ inputs.comment }}
        IDENTITY: |
          ${{ toJSON(matrix) }}
          ${{ inputs.name }}
          ${{ inputs.working-directory }}
          ${{ inputs.corpus }}
          ${{ inputs.kernels }}
          ${{ inputs.launch-file }}
          ${{ inputs.logic }}
          ${{ inputs.baselines }}
      run: '"$GITHUB_ACTION_PATH/action/plan"'

    # Restoring and saving are separate steps because `actions/cache` saves nothing when the job fails.
    - name: Restore the program
      id: program
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.plan.outputs.program }}
        key: ${{ steps.plan.outputs.program-key }}

    - name: Install kernelpin
      shell: bash
      env:
        PROGRAM: ${{ steps.plan.outputs.program }}
      run: '"$GITHUB_ACTION_PATH/action/install" "$PROGRAM"'

    - name: Save the program
      if: ${{ steps.program.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.plan.outputs.program }}
        key: ${{ steps.plan.outputs.program-key }}

    - name: Restore the passes
      id: passes
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.plan.outputs.cache }}/passes
        key: ${{ steps.plan.outputs.passes-prefix }}
        restore-keys: ${{ steps.plan.outputs.passes-prefix }}

    - name: Run the gate
      id: gate
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        CORPUS: ${{ inputs.corpus }}
        KERNELS: ${{ inputs.kernels }}
        LAUNCH_FILE: ${{ inputs.launch-file }}
        LOGIC: ${{ inputs.logic }}
        BASELINES: ${{ inputs.baselines }}
        ARGUMENTS: ${{ inputs.arguments }}
        TITLE: ${{ inputs.name }}
        KERNELPIN_CACHE: ${{ steps.plan.outputs.cache }}
        REPORTS: ${{ steps.plan.outputs.reports }}
      run: '"$GITHUB_ACTION_PATH/action/gate" "$REPORTS"'

    - name: Save the passes
      if: ${{ !cancelled() && steps.gate.outputs.new-passes }}
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.plan.outputs.cache }}/passes
        key: ${{ steps.plan.outputs.passes-prefix }}${{ steps.gate.outputs.new-passes }}

    - name: Comment on the pull request
      if: ${{ !cancelled() && steps.gate.outputs.status != '' && inputs.comment == 'true' && github.event.pull_request.number }}
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        COMMIT: ${{ github.event.pull_request.head.sha }}
        IDENTITY: ${{ steps.plan.outputs.identity }}
        REPORTS: ${{ steps.plan.outputs.reports }}
      run: '"$GITHUB_ACTION_PATH/action/comment" "$REPORTS/summary.md"'
