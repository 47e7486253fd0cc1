"""Games' boards."""

from storage import boards, players, pruning
from storage.boards import Place


def test_the_first_entry_stands_and_equal_values_share_a_rank(db):
    ids = [players.create(db, name, name, name.encode(), 0).id for name in ("Ada", "Bob", "Cy")]
    for at, (player, value) in enumerate(zip([*ids, ids[2]], (5, 5, 9, 1), strict=True)):
        boards.post(db, "toy", "monday", player, value, at)
    boards.post(db, "toy", "tuesday", ids[2], 1, 100)
    ranking = boards.ranking(db, "toy", "monday", ids[2])
    assert ranking.best == [Place(1, "Ada", 5), Place(1, "Bob", 5), Place(3, "Cy", 9)]
    assert (ranking.entries, ranking.own) == (3, Place(3, "Cy", 9))

    players.delete(db, ids[0])
    boards.post(db, "toy", "monday", ids[0], 1, 5)
    assert boards.ranking(db, "toy", "monday", None).entries == 2
    pruning.board_entries(db, 50)
    assert [boards.ranking(db, "toy", day, None).entries for day in ("monday", "tuesday")] == [0, 1]
