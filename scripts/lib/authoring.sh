# shellcheck shell=bash disable=SC2154 # exercise.sh sets root, set, names and chosen
# For an instructor's own set of exercises.

new_exercise() {
    local name number=0 part parts=(starter.cu check.h hints.txt solution.cu) targets i
    [[ $1 =~ ^[A-Za-z][A-Za-z0-9_]{0,39}$ ]] ||
        fail 2 "new '$1': a name is a letter and then letters, digits or _, such as scaleVector"
    for name in ${names[@]+"${names[@]}"}; do
        [[ $(tr '[:upper:]' '[:lower:]' <<<"${name#*_}") != "$(tr '[:upper:]' '[:lower:]' <<<"$1")" ]] ||
            fail 2 "the set has $name already"
        ((10#${name%%_*} < number)) || number=$((10#${name%%_*}))
    done
    name=$(printf '%02d_%s' $((number + 1)) "$1")
    targets=("$name.cu" "checks/$name.h" "hints/$name.txt" "solutions/$name.cu")
    for part in "${targets[@]}"; do
        [[ ! -e $set/$part && ! -L $set/$part ]] || fail 2 "'$set/$part' exists already"
    done
    mkdir -p "$set"/{checks,hints,solutions} || fail 2 "cannot write into '$set'"
    for i in "${!parts[@]}"; do
        sed "s/NN_name/$name/" "$root/scripts/templates/exercise/${parts[i]}" >"$set/${targets[i]}"
        echo "Wrote $(shown "$set/${targets[i]}")"
    done
    echo "It works as it stands. After each change: scripts/exercise.sh prove$set_option"
}

# Each starter must compile and then fail, and each solution must pass.
prove_exercises() {
    local name problem proven=0
    for name in "${chosen[@]}"; do
        problem=""
        folder=$(home_of "$name")
        attempt "$name"
        [[ $status == failed ]] || problem="the starter should compile and fail, but its status is '$status'"
        if [[ -z $problem ]]; then
            folder=$folder/solutions
            attempt "$name"
            [[ $status == passed ]] || problem="the solution should pass, but its status is '$status'"
        fi
        if [[ $problem ]]; then
            printf 'NO  %s: %s\n%s\n' "$name" "$problem" "    ${message//$'\n'/$'\n'    }"
        else
            printf 'ok  %s: the starter fails, and the solution passes\n' "$name"
            proven=$((proven + 1))
        fi
    done
    printf '\n%d of %d exercises are proven.\n' $proven ${#chosen[@]}
    ((proven == ${#chosen[@]}))
}
