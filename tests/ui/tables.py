"""Small tables that are hard on the window."""


def table(*rows, header="x,y"):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


DEGENERATE = {
    "one point": table((1, 2)),
    "two points": table((1, 2), (3, 5)),
    "equal x": table((2, 1), (2, 3), (2, 4), (2, 8)),
    "constant y": table((1, 3), (2, 3), (4, 3), (7, 3)),
    "one place": table(*[(0, 0)] * 5),
}
AWKWARD = {
    "huge": table((-1e150, 1e150), (0, -1e150), (1e149, 3), (1e150, 1e150)),
    "tiny": table(*((i * 1e-170, i * i * 1e-170) for i in range(6))),
    "timestamps": table(*((1.7e12 + i, 1e9 + (i % 3) * 1e-6) for i in range(12))),
    "dates": table(*((f"2024-03-{day}", day % 5) for day in range(10, 20)), header="day,sales"),
    "ambiguous dates": table(*((f"0{day}/0{10 - day}/2024", day) for day in range(1, 8)), header="day,sales"),
    "groups": table(*((i, 2 * i, i % 4, "aab"[i % 3] if i else "c") for i in range(12)), header="p,q,y,kind"),
    "markup": table((1, 2), (2, 3), (4, 4), header="<b>x</b>,=1+1"),
    "crowd": table(*((i, i % 97) for i in range(6000))),
}
BAD = {
    "empty": "",
    "prose": "Dear class,\nthere are no numbers here.\n",
    "binary": "\x7fELF\x02\x01" + "\x00\x03\x01\x04" * 50,
    "one column": "x\n1\n2\n3\n",
}
