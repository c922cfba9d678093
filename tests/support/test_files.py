import pytest

from regviz.support.files import file_stem


@pytest.mark.parametrize(
    ("title", "stem"),
    [
        ("Outliers: MSE, MAE", "Outliers - MSE, MAE"),
        ('a<b>c"d/e\\f|g?h*i\nj:k.', "a b c d e f g h i j k"),
        ("aux", "aux file"),
        ("???", "Untitled"),
        ("回" * 300, "回" * 66),
    ],
)
def test_an_offered_name_is_legal_everywhere(title, stem):
    assert file_stem(title) == stem
