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
    "\t2\t\t2\t4\n\t2\t2\t2\t\n\t4\t4\t4\t4\n\t\t\t\t\n",
    "| # | a | b | c | d |\n|-|-|-|-|-|\n|1|2||2|4|\n|2|2|2|2||\n|3|4|4|4|4|\n|4|||||\n",
    "\"V1\" \"V2\" \"V3\" \"V4\"\n\"1\" 2 0 2 4\n\"2\" 2 2 2 0\n\"3\" 4 4 4 4\n\"4\" 0 0 0 0\n",
    " 2 __  2  4\n 2  2  2 __\n 4  4  4  4\n__ __ __ __\n",
    "Here it is:\n```text\n2 0 2 4\n2 2 2 0\n4 4 4 4\n0 0 0 0\n```\nGood luck!\n",
    "\x1b[2J\x1b[1;31m2\x1b[0m 0 2 4\n2 2 2 0\n4 4 4 4\n0 0 0 0\x1b[m\n",
    "board = [[2, 0, 2, 4], [2, 2, 2, 0], [4, 4, 4, 4], [0, 0, 0, 0]]",
    "static const int b[4][4] = {\n\t{2,0,2,4},\n\t{2,2,2,0}, {4,4,4,4},\n\t{0,0,0,0}\n};",
    "b = np.array([2, 0, 2, 4, 2, 2, 2, 0, 4, 4, 4,\n  4, 0, 0, 0, 0], dtype=np.uint8)",
    "tensor([[2., 0., 2., 4.],\n  [2., 2., 2., 0.],\n  [4., 4., 4., 4.],\n  [0., 0., 0., 0.]], device='cuda:0',\n  grad_fn=<AddBackward0>)",
    "tf.Tensor(\n[[2 0 2 4]\n [2 2 2 0]\n [4 4 4 4]\n [0 0 0 0]], shape=(4, 4), dtype=int32)",
    "<tf.Tensor: shape=(4, 4), dtype=int32, numpy=\narray([[2, 0, 2, 4],\n [2, 2, 2, 0],\n [4, 4, 4, 4],\n [0, 0, 0, 0]], dtype=int32)>",
    "<tf.Tensor: shape=(16,), dtype=int32, numpy=array([2, 0, 2, 4, 2, 2, 2, 0, 4, 4, 4, 4, 0, 0, 0, 0], dtype=int32)>",
    "2 NA 2 4\n2 2 2 <NA>\n4 4 4 4\nnil empty NA NA\n",
    "2,,2,4\r\r\n2,2,2,\r\r\n4,4,4,4\r\r\n,,,\r\r\n",
    "2 0 2 4\n\n\n2 2 2 0\n\n4 4 4 4\n\n\n\n0 0 0 0\n",
    "2 0 2 4\n2 2 2 0\n-------\n4 4 4 4\n0 0 0 0\n",
    " ___ ___ ___ ___\n| 2 | _ | 2 | 4 |\n ___ ___ ___ ___\n| 2 | 2 | 2 | _ |\n ___ ___ ___ ___\n| 4 | 4 | 4 | 4 |\n ___ ___ ___ ___\n| _ | _ | _ | _ |\n",
    "| 2 | | 2 | 4 | #TOP\n| 2 | 2 | 2 | | // 2\n| 4 | 4 | 4 | 4 |\n| | | | |\n",
    "note,a,b,c,d\n,2,,2,4\n,2,2,2,\n,4,4,4,4\n,,,,\n",
    "Move #2: 2 0 2 4 2 2 2 0 4 4 4 4 0 0 0 0",
    "Row 1: 2,,2,4\nRow 2: 2,2,2,\nRow 3: 4,4,4,4\nRow 4: ,,,\n",
    "a = [2,0,2,4] top\nb = [2,2,2,0] (row 2)\nc = [4,4,4,4] 16\nd = [0,0,0,0];\n",
    "{\n{2,0,2,4}, /* a */\n{2,2,2,0}, the second\n{4,4,4,4},{0,0,0,0}}",
    "{'board': [[2,0,2,4],[2,2,2,0],[4,4,4,4],[0,0,0,0]], 'score': 4}",
    "[ ][2][2][4]\n[2][2][2][]\n[4] [4] [4] [4]\n[ ][ ][ ][ ]\n",
    "int b[1][4][4] = {{{2,0,2,4},{2,2,2,0},{4,4,4,4},{0,0,0,0}}};",
    "tf.Tensor([2 0 2 4 2 2 2 0 4 4 4 4 0 0 0 0], shape=(2, 2, 4), dtype=int32)",
    "[INFO] [[2,0,2,4],[2,2,2,0],[4,4,4,4],[0,0,0,0]]",
    "#1: 2 0 2 4\n#2: 2 2 2 0\n#3: 4 4 4 4\n#4: 0 0 0 0",
    "12:00:01 Game #2 in '#fff' from https://example.org [[2,0,2,4],[2,2,2,0],[4,4,4,4],[0,0,0,0]]",
    "['2', ' ', '2', '4']\n['2', '2', '2', ' ']\n['  4', '4', '4', '4']\n[' ', ' ', ' ', ' ']",
    "[array([2, 0, 2, 4]), array([2, 2, 2, 0]),\n array([4, 4, 4, 4]), array([0, 0, 0, 0], dtype=int8)]",
    "2 |   | 2 | 4\n2 | 2 | 2 |  \n4 | 4 | 4 | 4\n  |   |   |  ",
    "2 0 2 4 // 2 2 2 0 // 4 4 4 4 // 0 0 0 0",
    "\x1b[01;31m\x1b[K2 0 2 4\n2 2 2 0\n4 4 4 4\n0 0 0 0\x1b(B\x1b[m\n",
];

pub const TITLES: &[&str] = &[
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
    "0,1,2,3",
    "1-1,1-2,1-3,1-4",
    "|a|b|c|d|\n|-|-|-|-|",
    "[12:00:01] INFO move 4: eval'd 812 moves (9 hits) in 0.01 seconds",
    "score 4 best 8",
    "step=3 reward=4.0 done=False",
    "Visits: 120 33 5 9",
    "#TODO check this one",
    "#### Game 2",
    "### 2048",
    "#BOARD 1",
    "# 2 0 2 4",
    "# [2,0,2,4]",
    "#",
    "#------",
    "//todo",
    "Pick a key:\n\t[1] North\n\t[2] South\n(4) East\n8. Quit",
    "// 2 0 2 4",
    "4 moves to go",
    "Score: 2048,,,",
    "New tile: 2 at (0, 2)",
    "mask: [1, 1, 0, 1]",
    "\x1b]0;a window's title",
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
    "[[2,0,2,4],[2,2,2,0],[4,4,4,4],[0,0,0,0]] -> left, 2 moves on // c",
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
        let log = format!("{GRID}{title}\n{GRID}{title}\n");
        assert_prints(&["left", "--to", "json"], log, &JSON_LEFT.repeat(2));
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
fn json_in_markdown_and_in_colour() {
    let markdown = format!("```json\n{JSON}```\n\nAnd another one:\n\n~~~\n{JSON}~~~\nThe end.\n");
    assert_prints(&["left"], markdown, &JSON_LEFT.repeat(2));
    assert_prints(&["left"], JSON.replace('2', "\x1b[38;5;109m2\x1b[0m"), JSON_LEFT);
}

#[test]
fn columns_of_a_dataset() {
    let cells = "2,,2,4,2,2,2,,4,4,4,4,,,,";
    let names: Vec<String> = (0..16).map(|at| format!("cell {at}")).collect();
    let dataset =
        format!("when,{},who\n1/5/2024 12:00,{cells},\"Doe, J (guest)\"\n", names.join(","));
    for separator in [",", ";", "\t"] {
        assert_prints(&["left", "--columns", "2-17"], dataset.replace(',', separator), GRID_LEFT);
    }
    let (spacer, zeros) = (",".repeat(15), GRID.trim().replace([' ', '\n'], ","));
    let sheet = format!("Boards{spacer}\n{spacer}\n{}\n{zeros}\n{spacer}\n", names.join(","));
    assert_prints(&["left"], sheet, GRID_LEFT);
    let numbered: String =
        (7..).zip(GRID.lines()).map(|(at, row)| format!("{at} {row} x\n")).collect();
    assert_prints(&["left", "--columns", "2-5"], format!("A title\n{numbered}"), GRID_LEFT);
}

#[test]
fn a_sheet_with_an_empty_row_between_its_boards() {
    for count in (1..=12).chain([33, 50_000]) {
        let sheet = vec!["2,,2,4\n2,2,2,\n4,4,4,4\n,,,\n"; count].join(",,,\n");
        assert_prints(&["left", "--to", "json"], sheet, &JSON_LEFT.repeat(count));
    }
}

#[test]
fn comments_that_contradict_a_sheets_spacing_leave_it_in_doubt() {
    let rows = ["2,,2,4\n", "2,2,2,\n", "4,4,4,4\n", ",,,\n", ",,,\n"].repeat(4);
    let commented = |len| Vec::from_iter(rows.chunks(len).map(<[_]>::concat)).join("# next\n");
    let args = ["left", "--to", "json"];
    assert_prints(&args, commented(5), &JSON_LEFT.repeat(4));
    assert_fails(&args, &commented(4), (1, JSON_LEFT), &["an empty row or only spacing"]);
}

#[test]
fn other_columns_may_hold_anything() {
    let cells: Vec<&str> = GRID.split_whitespace().collect();
    for separator in [",", ";", "\t", " "] {
        for other in ["#1", "#N/A", "//x", "a|b|c|d|e", "1;2;3;4", "[1]", "a:b"] {
            let line = format!("{other}{separator}{}{separator}{other}\n", cells.join(separator));
            let args = ["left", "--to", "json", "--columns", "2-17"];
            if !other.contains(separator) {
                assert_prints(&args, line.repeat(2), &JSON_LEFT.repeat(2));
            }
        }
    }
    let either = format!("# 1,{}\n", cells.join(","));
    assert_fails(&["left", "--columns", "2-17"], &either, (1, ""), &["a row or a comment"]);
}

#[test]
fn headers_of_numbers_above_exponents() {
    let (rows, tilted) = ("1,1,0,0\n".repeat(4), "2 0 0 0\n".repeat(4));
    let args = ["left", "--exponents"];
    assert_prints(&args, format!("0,1,2,3\n{rows}"), &tilted);
    assert_prints(&args, ",0,1,2,3\n0,1,1,,\n1,1,1,,\n2,1,1,,\n3,1,1,,\n", &tilted);
    assert_prints(
        &args,
        "   0  1  2  3\n0  1  1  0  0\n1  1  1  0  0\n2  1  1  0  0\n3  1  1  0  0\n",
        &tilted,
    );
    assert_prints(&args, format!("0,1,2,3\n{}", &rows[8..]), &format!("1 2 3 0\n{}", &tilted[8..]));
}

#[test]
fn the_capped_rule() {
    let row = "32768 32768 2 2";
    assert_prints(&["left", "--capped", row, "--to", "json"], "", "[32768,32768,4,0]\n");
    assert_fails(
        &["left", "--capped", "2 65536 2 2"],
        "",
        (1, ""),
        &["cell 2: found 65536", "--capped"],
    );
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
        for (mark, order) in
            [("\u{FEFF}", u16::to_le_bytes as fn(_) -> _), ("\u{FEFF}", u16::to_be_bytes)]
        {
            let bytes: Vec<u8> = format!("{mark}{text}").encode_utf16().flat_map(order).collect();
            assert_prints(&["left"], bytes, expected);
        }
    }
}

#[test]
fn utf_16_needs_its_byte_order_mark() {
    for text in [GRID, JSON] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes = String::from_utf8(text.encode_utf16().flat_map(order).collect()).unwrap();
            assert_fails(&["left"], &bytes, (1, ""), &["byte-order mark"]);
        }
    }
}

#[test]
fn a_header_gives_the_cells_their_order() {
    let cells: Vec<&str> = GRID.split_whitespace().collect();
    let mut as_text: Vec<usize> = (0..16).collect();
    as_text.sort_by_key(usize::to_string);
    let line = |field: &dyn Fn(usize) -> String| {
        as_text.iter().map(|&at| field(at)).collect::<Vec<_>>().join(",")
    };
    let row = line(&|at| cells[at].into());
    for names in [
        line(&|at| format!("c{at}")),
        line(&|at| format!("Cell {}", at + 1)),
        line(&|at| at.to_string()),
        line(&|at| format!("r{}c{}", at / 4, at % 4)),
        line(&|at| format!("col_{}_row_{}", at % 4 + 1, at / 4 + 1)),
        line(&|at| format!("x{}y{}", at % 4, at / 4)),
    ] {
        let args = ["left", "--to", "json"];
        assert_prints(&args, format!("{names}\n{row}\nTotal,1\n{row}\n"), &JSON_LEFT.repeat(2));
        assert_prints(&args, format!(",{names}\n0,{row}\n"), JSON_LEFT);
        assert_prints(
            &["left", "--columns", "2-17"],
            format!("game,{names}\n7,{row}\n"),
            GRID_LEFT,
        );
    }
    assert_prints(&["left"], "d,c,b,a\n4,2,0,2\n0,2,2,2\n4,4,4,4\n0,0,0,0\n", GRID_LEFT);
    assert_prints(&["left"], format!("x,y,z,w\n{}", GRID.replace(' ', ",")), GRID_LEFT);
    for names in ["z,y,x,w", "row0,row1,row2,row3", "c0r0,c0r1,c0r2,c0r3", "a3,b2,c1,d0"] {
        let table = format!("{names}\n{}", GRID.replace(' ', ","));
        assert_fails(&["left"], &table, (1, ""), &["line 1: ", "out of order"]);
    }
    for names in [line(&|at| format!("p{}_{}", at % 4, at / 4)), line(&|at| format!("c{}", 2 * at))]
    {
        assert_fails(
            &["left"],
            &format!("{names}\n{row}\n"),
            (1, ""),
            &["line 1: ", "out of order"],
        );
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
