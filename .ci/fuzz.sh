# A short run of each fuzzer, from a fixed seed.
need_debian g++
for fuzzer in fuzz/examples/*.rs; do
    fuzz/run "$(basename "$fuzzer" .rs)" -seed=2048 -runs=30000 -max_len=1024 -verbosity=0 -print_funcs=0
    echo "$fuzzer found nothing"
done
