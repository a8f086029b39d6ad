import random

from provctl.review.alignment import aligned


def kept(old, new):
    return "".join(old[i] for i, j in aligned((old, new)) if None not in (i, j))


def test_what_is_inserted_removed_or_moved_disturbs_nothing_else():
    assert kept("abcdef", "xabdefy") == "abdef"
    assert kept("abcdef", "bcdefa") == "bcdef"
    assert kept("1-a-b-c2", "3-b-c4") == "-b-c"
    assert kept("1aaaa2", "3aaa4") == "aaa"


def test_every_item_comes_once_and_in_order():
    chance = random.Random(0)
    for _ in range(500):
        old, new = (chance.choices("abcdefgh", k=chance.randrange(12)) for _ in range(2))
        pairs = list(aligned((old, new)))
        assert [i for i, _ in pairs if i is not None] == list(range(len(old)))
        assert [j for _, j in pairs if j is not None] == list(range(len(new)))
        assert all(old[i] == new[j] for i, j in pairs if None not in (i, j))


def test_alike_items_are_looked_at_a_few_times_each():
    looks = []

    class Alike:
        def __hash__(self):
            looks.append(self)
            return 0

        def __eq__(self, other):
            looks.append(self)
            return isinstance(other, Alike)

    old, new = ([end, *(Alike() for _ in range(2000)), end] for end in "ab")
    assert sum(None not in pair for pair in aligned((old, new))) == 2000
    assert len(looks) < 40 * 2000
