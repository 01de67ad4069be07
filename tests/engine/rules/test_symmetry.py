from engine.rules import Rules, parse_position
from engine.rules.symmetry import position_images


def test_images_reverse_the_ranks_then_the_files_then_both_and_take_the_bans_along():
    texts = [
        "ww..../w...../....../b...../b.b... b 0 0 2 a2-a3,b5-c5",
        "b.b.../b...../....../w...../ww.... b 0 0 2 a4-a3,b1-c1",
        "....ww/.....w/....../.....b/...b.b b 0 0 2 f2-f3,e5-d5",
        "...b.b/.....b/....../.....w/....ww b 0 0 2 f4-f3,e1-d1",
    ]
    position = parse_position(texts[0], Rules(no_return="on"))
    assert [str(image) for image in position_images(position)] == texts
