# shellcheck shell=bash disable=SC2034
# What CI's scripts share. Sourcing it moves to the root of the checkout.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
# A folder for each script, so that none waits for another's lock on it.
CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}/ci/${0##*/}")
export CARGO_TARGET_DIR CARGO_TERM_QUIET=true RUST_BACKTRACE=0
# Everything is built once, while every core is busy anyway.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_CODEGEN_UNITS=1 CARGO_PROFILE_DEV_DEBUG=false

# run_steps STEP...: runs each function to its first error, and fails at the end if any did.
run_steps() {
    local step status=0
    for step; do
        printf '\n--- %s\n' "$step"
        local TIMEFORMAT="--- $step: %0R s, with %0U s of user and %0S s of system time"
        # In the background, as `set -e` has no effect on the left of `||`.
        time {
            "$step" &
            wait $! || { echo "FAILED: .ci/${0##*/} $step" && status=1; }
        }
    done
    return "$status"
}

# check_report BACKEND CASES: reads the report of `tautochrone vectors`, and shows its back end,
# failures and totals. Fails unless the back end's name matches and at least so many cases passed.
check_report() {
    sed -n '1p;/^FAILED/p;$p' |
        awk -v name="^back end: ($1)\$" -v cases="$2" '
            { print }
            NR == 1 { is_expected = $0 ~ name }
            END { exit !(is_expected && $1 >= cases) }'
}

readonly public_vectors=${PUBLIC_VECTORS:-../shared/vectors} public_cases=2553
