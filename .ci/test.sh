need_debian bsdutils jq
export CI=true TILT2048_EXPECT_BACKENDS=$NATIVE_BACKENDS
[[ $NATIVE_BACKENDS == avx512* ]] || echo "NOT TESTED: the avx512 back end, which this machine cannot run"

cargo test
cargo test -q --locked -p tilt2048 --features serde --test serde
