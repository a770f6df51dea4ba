from textquest.core.rng import Rng


def test_it_gives_the_published_outputs_of_splitmix64():
    rng = Rng.seeded(1234567)
    assert [rng.next() for _ in range(5)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
        4593380528125082431,
        16408922859458223821,
    ]
    rng = Rng.seeded(0)
    assert [rng.next(), rng.next()] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_a_seed_is_taken_modulo_64_bits():
    assert Rng.seeded(-1) == Rng.seeded(2**65 - 1) == Rng(2**64 - 1)


def test_draws_cover_their_range_and_no_more():
    rng = Rng.seeded(1)
    assert {rng.below(3) for _ in range(100)} == {0, 1, 2}
    assert {rng.between(-1, 2) for _ in range(100)} == {-1, 0, 1, 2}
    assert {rng.choice("ab") for _ in range(100)} == {"a", "b"}
    assert 900 < sum(rng.one_in(4) for _ in range(4000)) < 1100
