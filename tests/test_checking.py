from helpers import check
from helpers.checking import same


def test_only_rounding_is_forgiven():
    assert same(0.1 + 0.2, 0.3)
    assert not same(1.001, 1.0)


def test_a_right_answer_may_change_its_arguments():
    def in_place(train, validation):
        validation -= train.mean()
        validation /= train.std()
        train[:] = 0
        return validation

    assert check("standardize", in_place).status == "right"
