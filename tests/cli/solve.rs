//! `llk solve`

use std::fs::File;
use std::io::BufReader;

use image::codecs::gif::GifDecoder;
use image::imageops::{self, FilterType};
use image::{AnimationDecoder, ImageFormat};
use llk::game::{Board, Cell, EMPTY, Gravity, Matching, Move, Rules};
use llk::sim::{Art, Face, Look, Overlay, Scene};
use serde_json::{Value, json};

use crate::fixtures::{self, COLOR_TILES, FULL, HALF_PLAYED, MENU};
use crate::harness::{Run, Sandbox};

const BOARD: &str = "1 0 1\n2 2 -1\n";

fn board_of(answer: &Value) -> Board {
    Board::from_rows(&serde_json::from_value::<Vec<Vec<i32>>>(answer["board"].clone()).unwrap())
}

/// Replays the answer's moves on its board, and counts the tiles left.
fn tiles_left(answer: &Value, rules: Rules) -> usize {
    let play = |board: Board, step: &Value| {
        let step = match serde_json::from_value::<Vec<(usize, usize)>>(step["taps"].clone()).unwrap()[..] {
            [(row, col)] => Move::Cross(Cell::new(row, col)),
            [from, to] => Move::Link(Cell::new(from.0, from.1), Cell::new(to.0, to.1)),
            _ => panic!("{step} is no move"),
        };
        rules.play(&board, step).expect("a legal move")
    };
    answer["moves"].as_array().unwrap().iter().fold(board_of(answer), play).tile_count()
}

#[test]
fn a_text_board_is_solved_for_people_and_as_json() {
    let sandbox = Sandbox::new();
    sandbox.write("board.txt", "1 -1 1\n-1 -1 -1\n");
    let run = sandbox.run(&["solve", "board.txt"]).exits(0);
    run.prints("2x3 board, 2 tiles of 1 kind").prints("1. (0,0) (0,2)").prints("Cleared in 1 move.");

    let mut answer = sandbox.run(&["solve", "board.txt", "--json"]).exits(0).json();
    assert!(answer["times_ms"].take()["plan"].is_number());
    let ends = json!([[0, 0], [0, 2]]);
    let expected = json!({
        "grid": null, "board": [[1, -1, 1], [-1, -1, -1]], "remaining": 0, "outcome": "cleared",
        "moves": [{"taps": ends, "removes": ends, "path": [[0, 0], [-1, 0], [-1, 2], [0, 2]]}],
        "confidence": null, "doubtful": [], "cells": null, "unpaired": [], "times_ms": null,
    });
    assert_eq!(answer, expected);
}

#[test]
fn tiles_without_a_twin_are_listed_and_matched_as_told() {
    let mut values: Vec<i32> = (0..44).map(|tile| tile / 4 + 1).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut values);
    let board =
        Board::from_fn(
            6,
            8,
            |cell| if cell.row == 0 && cell.col < 4 { 20 + cell.col as i32 } else { values.pop().unwrap() },
        );

    let look = Look { art: Art::Sweets, face: Face::Outlined, ..Look::random(1) };
    let sandbox = Sandbox::new();
    Scene::new(look, 6, 8).draw(&board, &Overlay::default()).save(sandbox.path("flowers.png")).unwrap();

    let run = sandbox.run(&["solve", "flowers.png"]);
    run.prints("Tiles without a twin: (0,0) (0,1) (0,2) (0,3)").prints("--match \"(0,0) (0,1)\"");
    let answer = sandbox.run(&["solve", "flowers.png", "--json", "--match", "(0,0) (0,1)"]).json();
    assert_eq!(answer["unpaired"], json!([[0, 2], [0, 3]]));
    assert_eq!((&answer["cells"][0][3], &answer["cells"][0][4]), (&json!("unpaired"), &json!("tile")));
    let answer =
        sandbox.run(&["solve", "flowers.png", "--json", "--match", "0,0 0,1", "--match", "0,2 0,3"]).exits(0).json();
    assert_eq!((board_of(&answer).tile_count(), tiles_left(&answer, Rules::default())), (48, 0));
    sandbox.run(&["solve", "flowers.png", "--match", "0,0 6,0"]).exits(2).logs("the board has 6 rows");
}

#[test]
fn a_board_that_cannot_be_cleared_exits_3() {
    let sandbox = Sandbox::new();
    sandbox.write("board.txt", "1 2\n2 1\n");
    let answer = sandbox.run(&["solve", "board.txt", "--json"]).exits(3).json();
    assert_eq!((&answer["outcome"], &answer["remaining"]), (&json!("impossible"), &json!(4)));
}

#[test]
fn the_rules_come_from_the_flags() {
    let sandbox = Sandbox::new();
    let usual = Rules::default();
    let cases = [
        ("0 0 0 2\n0 0 0 0\n2 2 0 2", ["--rules", "cross"], Rules { matching: Matching::Cross, ..usual }),
        ("1 2\n2 1\n3 0\n3 0", ["--gravity", "in-vertical"], Rules { gravity: Gravity::InVertical, ..usual }),
        (
            "1 2 0\n2 1 0\n3 0 3\n1000000000 0 1000000000",
            ["--gravity", "down"],
            Rules { gravity: Gravity::Down, ..usual },
        ),
    ];
    for (board, [flag, value], rules) in cases {
        sandbox.write("board.txt", board);
        let answer = sandbox.run(&["solve", "board.txt", "--json", flag, value]).json();
        assert_eq!(answer["remaining"], tiles_left(&answer, rules), "{board}");
        assert!(!answer["moves"].as_array().unwrap().is_empty());
    }
}

#[test]
#[cfg(unix)]
fn a_signal_ends_the_search_with_130_and_the_best_plan_so_far() {
    use std::io::BufRead;
    use std::process::{Command, Stdio};

    // A random deal of 128 kinds is too large to exhaust and too hard to clear.
    let mut random = fastrand::Rng::with_seed(1);
    let sandbox = Sandbox::new();
    let mut tiles: Vec<i32> = (0..1024).map(|index| index / 8 + 1).collect();
    random.shuffle(&mut tiles);
    sandbox.write("board.txt", llk::game::text::format(&Board::from_rows(&tiles.chunks(32).collect::<Vec<_>>())));
    let args = ["solve", "board.txt", "--gravity", "down", "--budget-ms", "60000", "--json", "-v"];
    let mut llk = sandbox.command(&args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut log = BufReader::new(llk.stderr.take().unwrap()).lines();
    assert!(log.any(|line| line.unwrap().contains("planning")));
    Command::new("sh").args(["-c", &format!("kill -TERM {}", llk.id())]).status().unwrap();
    let output = llk.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["outcome"], "gave-up");
}

#[test]
fn a_board_from_notepad_or_a_pipe_is_the_same_board() {
    let sandbox = Sandbox::new();
    let typed = "\u{feff}# 第一关\r\nＡ，．，Ａ\r\n\r\nＢ，Ｂ，－１\r\n";
    sandbox.write("我的 棋盘.png", typed.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    sandbox.write("clean.txt", BOARD);
    let clean = sandbox.run(&["solve", "clean.txt"]).exits(0).stdout;
    assert_eq!(sandbox.run(&["solve", "我的 棋盘.png"]).exits(0).stdout, clean);
    let piped = sandbox.command(&["solve", "-"]).stdin(File::open(sandbox.path("clean.txt")).unwrap()).output();
    assert_eq!(piped.unwrap().stdout, clean.as_bytes());
}

#[test]
fn a_file_that_is_no_board_exits_1_with_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("ragged.txt", "1 1\n2 2\n3\n");
    sandbox.write("cut.png", &std::fs::read(fixtures::path(FULL)).unwrap()[..3000]);
    sandbox.write("zeros", [0; 100]);
    sandbox.write("long.txt", "1 1\n".repeat(1 << 19));
    File::create(sandbox.path("huge.png")).unwrap().set_len(200 << 20).unwrap();
    for (file, cause) in [
        ("ragged.txt", "line 3 is 1 wide"),
        ("cut.png", "cut off or damaged"),
        ("zeros", "nor is it text"),
        ("long.txt", "a text board has at most 1 MiB"),
        ("huge.png", "larger than the limit of 160 MiB"),
        (".", "a folder"),
        ("missing.txt", "cannot read missing.txt"),
    ] {
        assert_eq!(sandbox.run(&["solve", file]).exits(1).logs(cause).stdout, "");
    }
}

#[test]
fn saved_screenshots_are_read_exactly_and_cleared() {
    for (name, word, matching) in
        [(FULL, "link", Matching::Link), (HALF_PLAYED, "link", Matching::Link), (COLOR_TILES, "cross", Matching::Cross)]
    {
        let args = ["solve", &fixtures::path(name), "--json", "--rules", word, "--budget-ms", "60000"];
        let answer = Sandbox::new().run(&args).exits(0).json();
        assert_eq!(board_of(&answer), fixtures::board(name), "{name}");
        assert_eq!(tiles_left(&answer, Rules { matching, ..Rules::default() }), 0);
        assert!(answer["confidence"][0][0].is_number() && answer["times_ms"]["find"].is_number());
    }
}

#[test]
fn a_screen_without_a_board_exits_4_and_says_how_to_give_the_grid() {
    let sandbox = Sandbox::new();
    sandbox.run(&["solve", &fixtures::path(MENU)]).exits(4).logs("no board here: ").logs("--grid ROWSxCOLS --bounds");
    let args = ["solve", &fixtures::path(FULL), "--grid", "８×６", "--bounds", "0,0,900,900", "--annotate", "seen.png"];
    sandbox.run(&args).exits(4).logs("the 360x640 picture").logs("seen.png shows the grid");
}

#[test]
fn color_tiles_under_link_rules_are_pointed_out() {
    let run = Sandbox::new().run(&["solve", &fixtures::path(COLOR_TILES), "--budget-ms", "1"]);
    run.logs("looks like Color Tiles").logs("--rules cross");

    // With one tile of each colour gone, link rules refuse the board.
    let mut board = fixtures::board(COLOR_TILES);
    for kind in 1..=10 {
        let tile = board.tiles().find(|&tile| board[tile] == kind).unwrap();
        board[tile] = EMPTY;
    }
    let sandbox = Sandbox::new();
    let mut scene = Scene::new(Look::color_tiles(1), board.rows(), board.cols());
    scene.draw(&board, &Overlay::default()).save(sandbox.path("odd.bmp")).unwrap();
    let bounds = format!("{:?}", scene.bounds());
    sandbox
        .run(&["solve", "odd.bmp", "--budget-ms", "1", "--grid", "15x23", "--bounds", &bounds])
        .logs("--rules cross");
}

#[test]
fn a_saved_grid_is_scaled_to_the_picture_or_found_again() {
    let sandbox = Sandbox::new();
    sandbox.run(&["calibrate", &fixtures::path(FULL)]).exits(0);
    let solve = |file: &str| sandbox.run(&["solve", file, "--json"]).exits(0);
    let larger = imageops::resize(&fixtures::picture(FULL), 540, 960, FilterType::Triangle);
    larger.save_with_format(sandbox.path("larger.dat"), ImageFormat::Bmp).unwrap();
    let run = solve("larger.dat");
    assert_eq!((board_of(&run.json()), run.stderr.as_str()), (fixtures::board(FULL), ""));

    let found_again = |run: Run| board_of(&run.logs("does not fit this picture").json());
    assert_eq!(found_again(solve(&fixtures::path(HALF_PLAYED))), fixtures::board(HALF_PLAYED));
    let grid = solve(&fixtures::path(FULL)).json()["grid"].take();
    let [left, top, right, bottom] = ["left", "top", "right", "bottom"].map(|edge| grid[edge].as_f64().unwrap());
    let cell = (bottom - top) / 8.0;
    for (rows, cols, top, bottom) in [
        (6, 6, top, bottom - 2.0 * cell),
        (8, 6, top + cell, bottom + cell),
        (8, 6, top + cell / 2.0, bottom + cell / 2.0),
        (16, 12, top, bottom),
        (4, 3, top, bottom),
    ] {
        let bounds = [left, top, right, bottom];
        sandbox.write("llk.toml", format!("[grid]\nrows={rows}\ncols={cols}\nbounds={bounds:?}\nscreen='360x640'"));
        assert_eq!(found_again(solve(&fixtures::path(FULL))), fixtures::board(FULL), "{rows}x{cols} in {bounds:?}");
    }
}

#[test]
fn grid_flags_are_obeyed_even_where_the_saved_grid_fits_better() {
    let sandbox = Sandbox::new();
    sandbox.run(&["calibrate", &fixtures::path(FULL)]).exits(0);
    let grid = sandbox.run(&["solve", &fixtures::path(FULL), "--json"]).json()["grid"].take();
    let [left, top, right, bottom] = ["left", "top", "right", "bottom"].map(|edge| grid[edge].as_f64().unwrap());
    let bounds = format!("{left},{top},{right},{}", bottom + (bottom - top) / 8.0);
    let solve = |size| sandbox.run(&["solve", &fixtures::path(FULL), "--json", "--grid", size, "--bounds", &bounds]);
    assert_eq!(board_of(&solve("9x6").json()).rows(), 9);
    solve("7x5").exits(4).logs("Check the grid");
}

#[test]
fn pictures_and_text_boards_can_be_annotated_and_animated() {
    let sandbox = Sandbox::new();
    sandbox.write("board.txt", BOARD);
    for (file, moves) in [("board.txt", 2), (&fixtures::path(FULL), 24)] {
        sandbox.run(&["solve", file, "--annotate", "seen.png", "--gif", "moves.gif"]).exits(0);
        image::open(sandbox.path("seen.png")).unwrap();
        let gif = GifDecoder::new(BufReader::new(File::open(sandbox.path("moves.gif")).unwrap())).unwrap();
        assert_eq!(gif.into_frames().collect_frames().unwrap().len(), moves + 2);
    }
    sandbox.run(&["solve", "board.txt", "--gif", "./board.txt"]).exits(2).logs("is an input");
    assert_eq!(sandbox.read("board.txt"), BOARD);
}
