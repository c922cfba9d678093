"""Two small tables, in the many forms in which people keep them."""

import json

import numpy as np

CLEAN = "x,y\n1,1200.5\n2.5,-3\n4,17\n"
CLEAN_POINTS = [[1, 1200.5], [2.5, -3], [4, 17]]
SAME_AS_CLEAN = {
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "runs of spaces": "  x      y\n  1   1200.5\n2.5 -3\n  4   17  \n",
    "spaces and decimal commas": "x y\n1 1200,5\n2,5 -3\n4 17\n",
    "aligned by tabs": "x\t\ty\n1\t\t1200.5\n2.5\t-3\n4\t\t17\n",
    "comma and space": CLEAN.replace(",", ", "),
    "comma and tab": CLEAN.replace(",", ",\t"),
    "decimal commas": "x;y\n1;1200,5\n2,5;-3\n4;17\n",
    "quoted decimal commas": 'x,y\n1,"1200,5"\n"2,5",-3\n4,17\n',
    "thousands commas": 'x,y\n1,"1,200.5"\n2.5,-3\n4,17\n',
    "thousands points": "x;y\n1;1.200,5\n2,5;-3\n4;17\n",
    "thousands spaces": "x;y\n1;1\u202f200,5\n2,5;-3\n4;17\n",
    "thousands apostrophes": "x;y\n1;1’200.5\n2.5;-3\n4;17\n",
    "dollars": 'x,y\n1,"$1,200.50"\n2.5,($3.00)\n4,$17\n',
    "euros": "x;y\n1;1.200,50 €\n2,5;-3,00 €\n4;17 €\n",
    "percent": "x,y\n1%,1200.5\n2.5 %,-3\n4%,17\n",
    "typographic minus": CLEAN.replace("-", "−"),
    "trailing minus": CLEAN.replace("-3", "3-"),
    "full-width digits": CLEAN.replace("17", "１７"),
    "exponents": "x,y\n1e0,1.2005D+03\n+.25E1,-3.\n4,17\n",
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "NULs": CLEAN.replace("\n1", "\n\x001") + "\0\0\x1a",
    "blank rows": "\nx,y\n\n1,1200.5\n  \n,\n2.5,-3\n4,17\n,\n\n",
    "trailing delimiters": CLEAN.replace("\n", ",\n"),
    "all quoted": '"x","y"\n"1","1200.5"\n"2.5" ,"-3"\n"4","17"',
    "titles": "Lab 3, bench 2\nSamples,3\nDate,2024-01-05\n\n" + CLEAN,
    "Excel's sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "comments": "# 1, 2\n" * 700 + CLEAN.replace("2.5", "# 9,9\n2.5"),
    "header as comment": "# Run 7\n# x y\n1 1200.5\n2.5 -3\n4 17\n",
    "units": CLEAN.replace("y\n", "y\ns,m/s\n"),
    "group names above": "Input,Output\n" + CLEAN,
    "notes below": CLEAN + '\nSource: us\n"Two\nlines, quoted"\n',
    "remark beside a row": CLEAN.replace("-3", "-3,check this"),
    "Markdown": "```\n| x | y |\n|---|--:|\n| 1 | 1200.5 |\n| 2.5 | -3 |\n| 4 | 17 |\n```\n",
    "R row names": '"x" "y"\n"a" 1 1200.5\n"b" 2.5 -3\n"c" 4 17\n',
    "names with spaces": "city       x    y\nNew York   1    1200.5\nBern  2.5  -3\nSan Luis Obispo  4  17\n",
    "ditto marks": 'x,y,by\n1,1200.5,"\n2.5,-3,"\n4,17,5" pipe\n',
    "colours first": "colour,x,y\n#f00,1,1200.5\n#0f0,2.5,-3\n#00f,4,17\n",
    "labelled total": CLEAN + "Total,1214.5\n",
    "summary rows": "who,x,y\na,1,1200.5\nb,2.5,-3\nc,4,17\nSum,7.5,1214.5\nMean:,2.5,404.8\n",
}


def column(cells, delimiter="\t"):
    return f"n{delimiter}v\n" + "".join(f"{i}{delimiter}{cell}\n" for i, cell in enumerate(cells))


POINTS = [[3, 14], [1, 9], [8, 30], [6, 21], [11, 37]]


def lines(rows, delimiter=","):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in rows)


def each(pattern, labels=range(1, 6)):
    return "".join(pattern.format(*point, label) + "\n" for point, label in zip(POINTS, labels, strict=True))


BODY = lines(POINTS)
NAMED = "who,x,y\n" + each("{2},{0},{1}", ["Ann", "Bo", "Cy", "Di", "Ed"])
SAME_POINTS = {
    "R, sorted": "x y\n" + each("{2} {0} {1}", [7, 2, 30, 4, 15]),
    "R, a word last": "x\ty\tsex\n" + each("{2}\t{0}\t{1}\tf", [2, 3, 5, 8, 9]),
    "R, semicolons": '"x";"y"\n' + each('"{2}";{0};{1}', [2, 3, 5, 8, 9]),
    "R, commas": '"x","y"\n' + each('"{2}",{0},{1}', [12, 3, 5, 8, 9]),
    "pandas, filtered": ",x,y\n" + each("{2},{0},{1}", [40, 41, 47, 52, 90]),
    "pandas, twice": ",Unnamed: 0,x,y\n" + each("{2},{2},{0},{1}"),
    "a remark that has no name": "x\ty\n" + each("{0}\t{1}\tok"),
    **{
        name: f"{name},x,y\n" + each("{2},{0},{1}", [1001, 1002, 1005, 1003, 1010])
        for name in ("Student ID", "lfd. Nr.", "PassengerId", "学号", "№", "subject", "#")
    },
    "R's X": "X,x,z\n" + each("{2},{0},{1}"),
    "an ID between": "x,id,y\n" + each("{0},{2},{1}"),
    "settings above": "Gain,Offset\n2,0.5\n3,0.1\n\nx,y\n" + BODY,
    "settings above, wider": "Scale,1,2,3\nx,y\n" + BODY,
    "results below": "x,y\n" + BODY + "Steigung,Achsenabschnitt\n2.8,5.7\n",
    "results below, by row": NAMED + "\nSlope,2.8,0.1\nIntercept,5.7,0.9\n",
    "results below, under names": NAMED + "Fit,slope,intercept\nOLS,2.8,5.7\n",
    "a header below that starts with digits": "x,y\n" + BODY + "\n1st try,2nd try\n4,5\n",
    "a longer table below": "x,y\n" + BODY + "\nTable 2\nt,u,v\n" + "1,2,3\n4,5,7\n" * 6,
    "a table of years below": NAMED + "\nLand,2000,2010\nA,4,5\nB,6,8\n",
    "subtotals": NAMED.replace("Cy", "Subtotal,4,23\nCy") + "Subtotal,25,88\nTotal,29,111\n",
    "a mean on top": NAMED.replace("Ann", "Mean,5.8,22.2\nAnn"),
    "a mean and something unknown": "k,x,y\n" + each("p{2},{0},{1}") + "MW,5.8,22.2\nVK,0.68,0.51\n",
    "pandas' describe": NAMED
    + "count,5,5\nmean,5.8,22.2\nstd,3.962,11.432\nmin,1,9\n25%,3,14\n50%,6,21\nmax,11,37\n",
    "results beside": "x,y,,,\n" + each("{0},{1},,{2}", [",", ",", "Slope,2.9", ",", "Mean,22.2"]),
    "results with no header": "x,y\n" + BODY + "\n2.87,5.56\n0.15,1.03\n",
    "results in another language": NAMED + "\nSteigung,2.87,0.1\nAchsenabschnitt,5.6,0.9\n",
    "a mean of the IDs too": "ID,x,y\n" + each("{2},{0},{1}") + "3,5.8,22.2\n",
    "R, a row repeated": "x y\n" + each("{2} {0} {1}", [2, 2.1, 5, 7, 9]),
    "R, commas and a word": "x,y,g\n" + each("{2},{0},{1},a", [2, 4, 5, 7, 9]),
    "pandas, joined": ",x,y\n" + each("{2},{0},{1}", [0, 1, 2, 0, 1]),
    "times between": "x,at,y\n" + each("{0},9:0{2},{1}"),
    "three rows": "x,3,1,8,6,11\ny,14,9,30,21,37\nz,1,1,2,3,5\n",
    "summaries out of date": NAMED + "Mean,6,20\nSD,3,9\nMax,10,40\n",
    "totals and means in one row": NAMED + "All,29,22.2\n",
    "pandas' describe, below its index": ",x,y\n"
    + each("{2},{0},{1}")
    + "count,5,5\nmean,5.8,22.2\nstd,3.962,11.432\nmin,1,9\n25%,3,14\n50%,6,21\n75%,8,30\nmax,11,37\n",
    "R Markdown": "##   x y\n" + each("## {2} {0} {1}", [2, 3, 5, 8, 9]),
    "Stata": "   +-----+\n   | x y |\n   |-----|\n" + each("{2}. | {0} {1} |") + "   +-----+\n",
    "an ID in single quotes": "'OBS',x,y\n" + each("{2},{0},{1}"),
    "a column of one value": "const,x,y\n" + each("1,{0},{1}"),
    "in rows": "x,3,1,8,6,11\ny,14,9,30,21,37\n",
    "in rows, with a title": "Lab 2\n\nx;3;1;8;6;11\ny;14;9;30;21;37\nby me\n",
    "in rows, under names": "who,A,B,C,D,E\nx,3,1,8,6,11\ny,14,9,30,21,37\n",
    "in rows, typed": "x = [3, 1, 8, 6, 11]\ny = [14, 9, 30, 21, 37]\n",
    "in rows, with colons": "x: 3 1 8 6 11\ny: 14 9 30 21 37\n",
    "three header rows": "x,y\nm,s\n(avg),(avg)\n" + BODY,
    "degrees": "x y\n" + each("{0} ℉ {1} °C"),
    "pairs under a header": "(x, y)\n" + each("({0}, {1}),"),
}

UNNAMED = {
    "pairs on a line": "[" + ", ".join(f"({x}, {y})" for x, y in POINTS) + "]",
    "pairs in a set": "{" + ",".join(f"({x},{y})" for x, y in POINTS) + "}",
    "named pairs": each("P{2}({0}|{1})"),
    "pairs with semicolons": each("({0},0; {1},0)"),
    "lists in a list": json.dumps(POINTS),
    "a remark above": "# Measured: today\n" + lines(POINTS, " "),
    "a sentence above": "# Heights of plants\n" + each("{0} {1} 0.5"),
    "a sentence with a comma": "# Measured by Anna, in the lab\n" + BODY,
    "numbered rows": each("{2},{0},{1}"),
}

# Near misses, each with the number of points that it must keep.
KEPT = {
    "a pupil called Max": (NAMED + "Max,7,25\n", 6),
    "Max above the mean": (NAMED + "Max,7,25\nMean,6,22.7\n", 6),
    "a state called SD": (NAMED + "SD,2,12\n", 6),
    "a coded point at the mean": ("k,x,y\n" + each("p{2},{0},{1}") + "p6,5.8,22.2\n", 6),
    "a numbered point at the mean": ("No,x,y\n" + each("{2},{0},{1}") + "6,5.8,22.2\n", 6),
    "the middle of a line": ("x,y\n1,2\n2,4\n4,8\n5,10\n3,6\n", 5),
    "a repeat of the largest": ("x,y\n" + BODY + "11,37\n", 6),
    "y = x from 0": ("x,y\n" + lines((i, i) for i in range(900)), 900),
    "zeros after small values": ("x,y\n" + each("0.4{2}3,0.3{2}7") * 4 + "0,0\n", 21),
    "zeros below small variances": ("x,y\n" + each("0.{0:02}123,0.{1:02}457") * 4 + "0,0\n", 21),
    "doubling": ("x,y\n" + lines((2**i, 3 * 2**i) for i in range(25)), 25),
    "a point after a blank line": ("x,y\n" + BODY + "\n12,41\n", 6),
    "groups apart": ("x,y\n" + BODY + "\nSecond day\n" + BODY, 10),
    "a repeated header": ("x,y\n" + BODY + "\nx,y\n" + BODY, 10),
    "words in one row": (NAMED + "Flo,ill,retake\nGus,4,15\n", 6),
    "units in one row": ("x,y\n" + BODY + "4 h,15 pts\n" + BODY, 10),
    "debts": ("x;y\n(1,5);(2,5)\n(3,5);(4,5)\n", 2),
    "years as data": ("1990,2001\n1991,2050\n1992,2140\n", 3),
    "years as data, with names": ("Ann,1961,1999\nBo,1950,2003\nCy,1972,2020\n", 3),
    "amounts like years": ("x,y\n1900,2000\n50,70\n300,420\n", 3),
    "a start at 0, 1": ("0,1\n0.1,1.105\n0.2,1.221\n0.3,1.35\n", 4),
    "a square table": (lines(np.arange(25).reshape(5, 5) ** 2), 5),
    "few rows under names": ("a,b,c,d,e,f\n1,2,3,4,5,6\n2,3,5,7,9,9\n", 2),
}
