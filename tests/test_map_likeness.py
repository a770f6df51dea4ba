import random

from scripts.reports.map_likeness import likeness, patches


def rubble(seed, width=14):
    luck = random.Random(seed)
    return ["".join(luck.choices("#%& ", k=width)) for _ in range(5)]


def beside(left, right):
    return [a + b for a, b in zip(left, right, strict=True)]


def test_blank_space_floors_and_walls_are_not_patches():
    assert patches([" " * 9] * 9) == set()
    assert patches([" " * 9] * 6 + ["#" * 9] * 3) == set()
    assert patches(["###      "] * 9) == set()


def test_a_corner_is_a_patch():
    corner = ["     ", "     ", "   ##", "   ##", "   ##"]
    assert patches(corner) == {tuple(corner)}


def test_a_map_smaller_than_a_patch_is_like_nothing():
    assert likeness({"a": ["# "], "b": ["# "]}) == [(0, "a", "b")]


def test_a_mirror_image_is_the_same_map():
    maps = {"a": rubble(1), "b": rubble(2), "mirror": [row[::-1] for row in rubble(1)]}
    assert likeness(maps) == [(1, "a", "mirror"), (0, "b", "mirror"), (0, "a", "b")]


def test_the_share_is_of_the_simpler_map():
    half = [row[:9] for row in rubble(1)]  # Five of its ten patches.
    assert likeness({"a": rubble(1), "b": beside(half, rubble(2, 40))}) == [(0.5, "a", "b")]


def test_a_patch_in_over_a_quarter_of_the_maps_is_not_shared():
    def largest_share(copies):
        return likeness({str(n): rubble(0 if n < copies else n) for n in range(12)})[0][0]

    assert (largest_share(3), largest_share(4)) == (1, 0)
