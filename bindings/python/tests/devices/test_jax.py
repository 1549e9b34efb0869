"""JAX's transformations, with 64-bit types off."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax.sharding import Mesh, NamedSharding, PartitionSpec

from tilt2048 import batch
from tilt2048.jax import legal_moves, tilt, tilt_all


def step(boards, directions):
    return *tilt(boards, directions, merged=True), tilt_all(boards), legal_moves(boards)


def assert_step(found, boards, dirs):
    expected = (
        *batch.tilt(boards, dirs, merged=True),
        batch.tilt_all(boards),
        batch.legal_moves(boards),
    )
    for pair in zip(found, expected, strict=True):
        np.testing.assert_array_equal(*pair, strict=True)


@pytest.mark.parametrize("transform", [jax.jit, jax.vmap, lambda f: jax.jit(jax.vmap(f))])
def test_jit_and_vmap(transform, boards, dirs):
    assert not jax.config.jax_enable_x64
    with jax.numpy_dtype_promotion("strict"), jax.numpy_rank_promotion("raise"):
        assert_step(transform(step)(jnp.asarray(boards), jnp.asarray(dirs)), boards, dirs)


def test_scan(boards):
    turns = np.random.default_rng(4).integers(0, 4, (9, 300))
    final, _ = jax.lax.scan(lambda boards, dirs: (tilt(boards, dirs), None), boards, turns)
    for dirs in turns:
        boards = batch.tilt(boards, dirs)
    assert np.array_equal(final, boards)


def test_sharding_needs_no_communication(boards, dirs):
    devices = jax.devices("cpu")
    assert len(devices) == 4
    sharding = NamedSharding(Mesh(np.array(devices), ("games",)), PartitionSpec("games"))
    arguments = jax.device_put((boards, dirs), sharding)
    for call in (step, jax.jit(step)):
        results = call(*arguments)
        assert_step(results, boards, dirs)
        for result in results:
            assert [len(shard.data) for shard in result.addressable_shards] == [75] * 4
    program = jax.jit(step).lower(*arguments).compile().as_text()
    assert not any(word in program for word in ("all-gather", "all-reduce", "all-to-all"))


def test_64_bit_numpy_input_does_not_wrap(boards, dirs):
    wide = boards.astype(np.int64)
    assert np.array_equal(tilt(wide, dirs, cells="exponents"), batch.tilt(boards, dirs))
    wide[0, 0, 0], dirs[1] = 2**32 + 1, 2**32
    with pytest.raises(ValueError, match=f"found {2**32 + 1}"):
        tilt(wide, "up", cells="exponents")
    with pytest.raises(ValueError, match=f"board 1: unknown direction {2**32}"):
        tilt(boards, dirs)
    with pytest.raises(OverflowError, match="wider dtype than int32"):
        tilt(np.full(16, 2**30, np.int64), "up", cells="values")


@pytest.mark.parametrize("transform", [jax.jit, lambda call: lambda b: jax.vmap(call)(b[None])[0]])
def test_under_a_trace_the_shape_of_a_one_hot_array_needs_cells(transform, boards):
    given = boards[:16].reshape(4, 4, 16)
    with pytest.raises(ValueError, match="may be one-hot"):
        transform(legal_moves)(given)
    found = transform(lambda boards: legal_moves(boards, cells="exponents"))(given)
    assert np.array_equal(found, batch.legal_moves(given))


@pytest.mark.parametrize("dtype", [jnp.int4, jnp.uint4])
def test_four_bits_hold_a_direction_but_no_board(boards, dirs, dtype):
    for call in (lambda boards: tilt(boards, 0), tilt_all, legal_moves):
        for given in (jnp.zeros((4, 4), dtype), np.zeros((4, 4), dtype)):
            with pytest.raises(TypeError, match="8 bits or more"):
                call(given)
    assert np.array_equal(tilt(boards, dirs.astype(dtype)), batch.tilt(boards, dirs))


def test_a_traced_flag_names_its_cure(boards):
    for call, arguments in ((tilt, (boards, 0)), (tilt_all, (boards,))):
        with pytest.raises(TypeError, match='static_argnames="merged"'):
            jax.jit(call)(*arguments, merged=True)
        assert len(jax.jit(call, static_argnames="merged")(*arguments, merged=True)) == 2


@pytest.mark.skipif(not hasattr(jax.lax, "optimization_barrier"), reason="JAX before 0.4.33")
@pytest.mark.parametrize("transform", [lambda f: f, jax.vmap])
def test_only_the_cpu_gets_a_branch(transform, boards, dirs):
    from jax.export import DisabledSafetyCheck, export

    # What a GPU would be handed, but compiled here.
    on_cpu = jax.jit(transform(step))
    options = {"platforms": ["cuda"], "disabled_checks": [DisabledSafetyCheck.platform()]}
    for_a_gpu = jax.jit(export(on_cpu, **options)(boards, dirs).call)
    programs = [call.lower(boards, dirs).compile().as_text() for call in (on_cpu, for_a_gpu)]
    assert ["conditional(" in program for program in programs] == [True, False]
