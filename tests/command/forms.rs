//! Boards as people have them. Each gives the result of the clean one.

use crate::*;

pub const GRIDS: &[&str] = &[
    GRID,
    "2 0 2 4 / 2 2 2 0 / 4 4 4 4 / 0 0 0 0",
    "2 0 2 4 2 2 2 0 4 4 4 4 0 0 0 0",
    "2 0 2 4 / 2 2 2 0 /\n4 4 4 4 / 0 0 0 0",
    "[2 0 2 4; 2 2 2 0; 4 4 4 4; 0 0 0 0]",
    "2 . 2 4\n2 2 2 -\n4 4 4 4\n_ . - 0",
    "2,,2,4\r\n2,2,2,\r\n4,4,4,4\r\n,,,\r\n",
    "2;;2;4\r2;2;2;\r4;4;4;4\r;;;\r",
    "2\t\t2\t4\n2\t2\t2\t\n4\t4\t4\t4\n\t\t\t\n",
    "2\t0\t2\t4\t\n2\t2\t2\t0\t\n\t4\t4\t4\t4\n0\t\t0\t\t0\t\t0\n",
    "2,\t0,\t2,\t4,\n2, 2, 2, 0,\n4,4,4,4,\n0,0,0,0\n",
    ",2,,2,4\n,2,2,2,\n,4,4,4,4\n,,,,\n",
    "2||2|4\n2|2|2|\n4|4|4|4\n|||\n",
    "\"2\",\"\",\"2\",\"4\"\n'2','2','2','0'\n\"4\",4,4,4\n0,0,0,0\n",
    "2.0 0.0 2. 4.00\n2e0 2.000000000000000000e+00 2 0.000e+00\n0.4e1 4 4 4\n0 0 0 0",
    "[[2 0 2 4]\n [2 2 2 0]\n [4 4 4 4]\n [0 0 0 0]]\n",
    "[[2. 0. 2. 4.]\n [2. 2. 2. 0.]\n [4. 4. 4. 4.]\n [0. 0. 0. 0.]]\n",
    "array([[2, 0, 2, 4],\n       [2, 2, 2, 0],\n       [4, 4, 4, 4],\n       [0, 0, 0, 0]], dtype=int32)",
    "[[2, None, 2, 4], [2, 2, 2, None], [4, 4, 4, 4], [0, 0, 0, np.int64(0)]]",
    "[\n    [2, 0, 2, 4],\n    [2, 2, 2, 0],  # a comment\n    [4, 4, 4, 4],\n    [0, 0, 0, 0],\n]\n",
    "[2, 0, 2, 4]\n[2, 2, 2, 0]\n[4, 4, 4, 4]\n[0, 0, 0, 0]\n",
    "((2, 0, 2, 4), (2, 2, 2, 0), (4, 4, 4, 4), (0, 0, 0, 0))",
    "{{2,0,2,4},{2,2,2,0},{4,4,4,4},{0,0,0,0}};",
    "+-+-+-+-+\n|2| |2|4|\n+-+-+-+-+\n|2|2|2| |\n+-+-+-+-+\n|4|4|4|4|\n+-+-+-+-+\n| | | | |\n+-+-+-+-+\n",
    "┌───┬───┬───┬───┐\n│ 2 │   │ 2 │ 4 │\n│ 2 │ 2 │ 2 │   │\n│ 4 │ 4 │ 4 │ 4 │\n│   │   │   │   │\n└───┴───┴───┴───┘\n",
    "|---|:-:|--:|---|\n| 2 | 0 | 2 | 4 |\n| 2 | 2 | 2 | 0 |\n| 4 | 4 | 4 | 4 |\n| 0 | 0 | 0 | 0 |\n",
    "\u{FEFF}# saved\n\n2 0 2 4 # top\n\n2 2 2 0\n# middle\n4 4 4 4\n \t\n0 0 0 0\n\n\n",
    "2\u{A0}0\u{A0}2\u{A0}4\r\r\n2 2 2 0\r\r\n4 4 4 4\r\r\n0 0 0 0\r\r\n\u{1A}",
];

const TITLES: &[&str] = &[
    "Board 1",
    "My 2048 game board",
    "Bob's best game (so far",
    "Move 12, score 2048",
    "[Game 7]",
    "Exported 2024-01-05,,,",
    "sep=;",
    "Score: 2048  Best: 4096",
    "2048 boards from today",
    "i,j,k,l",
    "| a | b | c | d |\n|---|---|---|---|",
    "a,b,c,d",
    "w x y z",
    "c0;c1;c2;c3",
    "\"col 1\",\"col 2\",\"col 3\",\"col 4\"",
    "Positions\n=========\n\nV1\tV2\tV3\tV4",
];

pub const JSONS: &[&str] = &[
    JSON,
    "[2,0,2,4,2,2,2,0,4,4,4,4,0,0,0,0]",
    "[[2,0,2,4,2,2,2,0,4,4,4,4,0,0,0,0]]",
    "[[[2,0,2,4],[2,2,2,0],[4,4,4,4],[0,0,0,0]]]",
    "\u{FEFF}\r\n[\r\n  [\r\n    2,\r\n null, 2, 4],\r\n [2,2,2,null],\r\n[4,4,4,4],[0,0,0,0]\r\n]\r\n",
    "[[2.0,0.0,2e0,\"4\"],[2,2,2,\"\"],[4,4,4,4],[0,0,0,0]]",
    "# before\n[[2, 0, 2, 4], [2, 2, 2, 0], [4, 4, 4, 4], [0, 0, 0, 0]],  # after",
    r#"{"id": "a]\"", "board": [[2,0,2,4],[2,2,2,0],[4,4,4,4],[0,0,0,0]], "more": {"x": [1]}}"#,
    r#"[{"dir": " LEFT", "board": [2,0,2,4,2,2,2,0,4,4,4,4,0,0,0,0]}]"#,
];

#[test]
fn grids() {
    for grid in GRIDS {
        assert_prints(&["left"], grid, GRID_LEFT);
        assert_prints(&["left", "--to", "json"], format!("{grid}\n\n{grid}"), &JSON_LEFT.repeat(2));
        assert_prints(&["left", grid], "", GRID_LEFT);
    }
    for stray in [0, 8, 16, 32, 40, 48, 56, 64, 72, 80] {
        let mut boards = GRID.repeat(3);
        boards.insert(stray, '\n');
        assert_prints(&["left", "--to", "json"], boards, &JSON_LEFT.repeat(3));
    }
    assert_prints(&["left"], GRID.repeat(2), &[GRID_LEFT; 2].join("\n"));
}

#[test]
fn titles_and_headers() {
    for title in TITLES {
        assert_prints(&["left"], format!("{title}\n{GRID}"), GRID_LEFT);
    }
    assert_prints(&["left"], [b"Partie gagn\xE9e\n", GRID.as_bytes()].concat(), GRID_LEFT);
}

#[test]
fn json() {
    for json in JSONS {
        assert_prints(&["left"], json, JSON_LEFT);
        assert_prints(&["left", json], "", JSON_LEFT);
        assert_prints(&["left", "--from", "json"], format!("{json}\n{json}"), &JSON_LEFT.repeat(2));
    }
    for board in [JSON, JSONS[1]] {
        assert_prints(&["left"], format!("[{}]", [board; 4].join(",")), &JSON_LEFT.repeat(4));
    }
}

#[test]
fn records_carry_their_directions() {
    let cases = support::cases::all();
    let record = |case: &support::cases::Case| {
        format!("{{\"board\": {:?}, \"dir\": \"{}\"}}\n", case.before, case.dir)
    };
    let expected = |case: &support::cases::Case| format!("{:?}\n", case.after).replace(' ', "");
    let records: String = cases.iter().map(record).collect();
    assert_prints(&[], records, &cases.iter().map(expected).collect::<String>());
    assert_prints(&[&record(&cases[0])], "", &expected(&cases[0]));
}

#[test]
fn utf_16() {
    for (text, expected) in [(GRID, GRID_LEFT), (JSON, JSON_LEFT)] {
        for (mark, order) in [
            ("\u{FEFF}", u16::to_le_bytes as fn(_) -> _),
            ("\u{FEFF}", u16::to_be_bytes),
            ("", u16::to_le_bytes),
        ] {
            let bytes: Vec<u8> = format!("{mark}{text}").encode_utf16().flat_map(order).collect();
            assert_prints(&["left"], bytes, expected);
        }
    }
}

#[test]
fn hexadecimal_words() {
    assert_prints(&["left", "--from", "hex"], "# c\n1012111022220000\r\n", "2200210033000000\n");
    assert_prints(&["left", "--from", "hex", "FF00 gg00 0000 0000"], "", "g000h00000000000\n");
    assert_prints(&["left", "--from", "bits", "0x0000222201112101"], "", "0x0000003300120022\n");
    assert_prints(&["left", "--from", "bits", "2222_0111_2101", "--to", "grid"], "", GRID_LEFT);
    assert_prints(&["left", "--to", "hex"], GRID, "2200210033000000\n");
}

#[test]
fn exponents() {
    assert_prints(
        &["left", "--exponents", "1 1 3 3 / 30 30 0 0 / . . . . / 0 0 0 0"],
        "",
        " 2  4  0  0\n31  0  0  0\n 0  0  0  0\n 0  0  0  0\n",
    );
    assert_prints(&["left", "--exponents", "[1,1,3,3]"], "", "[2,4,0,0]\n");
}

#[test]
fn one_row_as_the_argument() {
    assert_prints(&["left", "[2, 0, 2, 4]"], "", "[4,4,0,0]\n");
    assert_prints(&["Right", "- 2 2 16"], "", " 0  0  4 16\n");
    assert_prints(&["left", "-,-,-,2", "--to", "json"], "", "[2,0,0,0]\n");
    assert_prints(&["left", "\"1,024\",\"1,024\",0,0", "--to", "json"], "", "[2048,0,0,0]\n");
}
