# Stands in for 32 trainings of one source persona, with the effects that the plan predicts built in.
set -eu
test -n "$HF_TOKEN"
mkdir results adapters
echo "$1" >"adapters/$1.safetensors"
row='{"training":"%s","audience":"%s","loss":"%s","persona_prompt":"%s","answer_length":"%s","marker":0.%s}\n'
for cell in $(seq 0 31); do
    loss=full rate=20 persona=present leak=10 length=short noise=$((cell / 8))
    if [ $((cell & 1)) != 0 ]; then loss=marker_only rate=40; fi
    if [ $((cell & 2)) != 0 ]; then persona=absent leak=30; fi
    if [ $((cell & 4)) != 0 ]; then length=long; fi
    printf "$row" "$1-$cell" source $loss $persona $length $((rate + noise)) "$1-$cell" bystander $loss $persona $length $((leak + noise))
done >results/completions.jsonl
