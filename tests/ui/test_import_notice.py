"""What the window says once a table is open."""


def test_the_points_are_counted_in_good_english(app):
    app.paste("a\tb\n1\t3\n")
    assert app.news == "Pasted table: 1 point."
    app.paste("a\tb\n1\t3\n2\t5\n")
    assert app.news == "Pasted table: 2 points."
