use std::fs;
use std::time::Duration;

use proptest::prelude::*;

use super::parse::EXAMPLE;
use super::*;
use crate::game::{Gravity, Matching, Middle, Mismatch};

const GRID: MeasuredGrid = MeasuredGrid { size: (8, 18), bounds: [10.5, 20.0, 300.0, 400.0], screen: (1080, 2400) };
const GRID_TEXT: &str = "[grid]\nrows = 8\ncols = 18\nbounds = [10.5, 20.0, 300.0, 400.0]\nscreen = \"1080x2400\"\n";

/// The keys of a section, as the error for a stray one lists them.
fn valid_keys(section: &str) -> Vec<String> {
    let error = parse(&format!("[{section}]\n\"?\" = 1")).unwrap_err().to_string();
    let mut keys: Vec<String> = error.split_once(" are ").unwrap().1.split(", ").map(String::from).collect();
    keys.sort();
    keys
}

#[test]
fn the_example_holds_every_key() {
    let (settings, button) = EXAMPLE.split_at(EXAMPLE.find("# [buttons.").unwrap());
    let uncommented: Vec<&str> = button.lines().map(|line| line.trim_start_matches('#')).collect();
    let whole = settings.to_owned() + &uncommented.join("\n");
    assert_eq!(parse(&whole).unwrap().buttons.len(), 1);

    let example: toml::Table = whole.parse().unwrap();
    let keys_of = |table: &toml::Value| table.as_table().unwrap().keys().cloned().collect::<Vec<_>>();
    for section in valid_keys("'?'").iter().filter(|&section| section != "buttons" && section != "words") {
        assert_eq!(keys_of(&example[section]), valid_keys(section));
    }
    assert_eq!(keys_of(&example["buttons"]["shuffle"]), valid_keys("buttons.shuffle"));
}

/// Files in format 1 must load in every later release: add to this text, and change none of it.
#[test]
fn each_key_of_format_1_fills_its_setting() {
    let text = format!(
        "version = 1
        game = {{ rules = 'cross', gravity = 'in', middle = 'first', edge-paths = 'no', lock-ms = 1, mismatch = 'moves' }}
        solve = {{ budget-ms = 4 }}
        models = {{ folder = 'text' }}
        buttons.go = {{ picture = 'a/b.png', region = [1, 2, 30, 40], screen = '50x60', dead-end = true, budget = 5 }}
        buttons.up = {{ picture = 'c.png', region = [1, 2, 30, 40], screen = '50x60', app = 'a.b', order = 2, after = 'lost' }}
        [device]
        serial = 'x:5'
        input = 'monkey'
        capture = 'gzip'
        hold-ms = 2
        display = 3
        ignore-lock-screen = true
        window = '连连看（二）'
        [play]
        idle-seconds = 6
        max-mistakes = 7
        min-gap-ms = 8
        reconnect-seconds = 9
        record-limit-mb = 10
        app = 'a.b'
        read-menus = false
        shuffles = 11
        max-losses = 12
        [words]
        decline = ['Nein, danke', 'Später']
        price = 'Kaufen'
        {GRID_TEXT}"
    );
    let go = ButtonEntry {
        fixed: false,
        picture: ["a", "b.png"].iter().collect(),
        region: [1, 2, 30, 40],
        screen: (50, 60),
        dead_end: true,
        budget: Some(5),
        app: None,
        order: None,
        after: None,
    };
    let (app, order, after) = (Some("a.b".into()), Some(2), Some(After::Lost));
    let up = ButtonEntry { picture: "c.png".into(), dead_end: false, budget: None, app, order, after, ..go.clone() };
    let expected = Config {
        game: GameSettings {
            rules: Some(Matching::Cross),
            gravity: Some(Gravity::In),
            middle: Some(Middle::First),
            edge_paths: Some(false),
            lock: Some(Duration::from_millis(1)),
            mismatch: Some(Mismatch::Moves),
        },
        grid: GridSettings { size: None, bounds: None, saved: Some(GRID) },
        device: DeviceSettings {
            serial: Some("x:5".into()),
            input: Some(Input::Monkey),
            capture: Some(Capture::Gzip),
            hold: Some(Duration::from_millis(2)),
            display: Some((3, None)),
            ignore_lock_screen: true,
            window: Some("连连看（二）".into()),
        },
        play: PlaySettings {
            idle: Some(Duration::from_secs(6)),
            max_mistakes: Some(7),
            min_gap: Some(Duration::from_millis(8)),
            reconnect: Some(Duration::from_secs(9)),
            record_limit_mb: Some(10),
            app: Some("a.b".into()),
            read_menus: Some(false),
            shuffles: Some(11),
            max_losses: Some(12),
        },
        words: [("decline", "Nein, danke"), ("decline", "Später"), ("price", "Kaufen")]
            .map(|(name, phrase)| (crate::menu::Meaning::named(name).unwrap(), phrase.to_owned()))
            .to_vec(),
        solve: SolveSettings { budget: Duration::from_millis(4) },
        models: settings::ModelSettings { folder: Some("text".into()) },
        buttons: [("go".into(), go), ("up".into(), up)].into(),
    };
    assert_eq!(parse(&text), Ok(expected));
}

#[test]
fn reads_settings_as_people_type_them() {
    let clean =
        parse("[game]\nrules = 'cross'\nedge-paths = 'no'\n[grid]\nrows = 8\ncols = 18\nbounds = [1, 2, 30, 40]");
    let typed = "＃ 设置：“别动”\n［game］\nrules　＝　“Cross”\nedge-paths = false\n\
                 【grid】\nrows ＝ ８\ncols = '１８'\nbounds = \"1，2，30，40\"";
    assert_eq!(parse(typed), clean);
    assert_eq!(
        clean.unwrap().grid,
        GridSettings { size: Some((8, 18)), bounds: Some([1.0, 2.0, 30.0, 40.0]), saved: None }
    );
}

#[test]
fn errors_name_the_line_and_the_fix() {
    let button = |picture: &str| format!("[buttons.a]\npicture = '{picture}'");
    let cases = [
        ("\n[game]\nedge_path = 'no'", "line 3: unknown key `edge_path`: did you mean `edge-paths`?"),
        ("gravity = 'down'", "line 1: unknown key `gravity`: did you mean `gravity` under [game]?"),
        ("[play]\nhold-ms = 5", "line 2: unknown key `hold-ms`: did you mean `hold-ms` under [device]?"),
        ("[devise]", "line 1: unknown section `devise`: did you mean [device]?"),
        ("[[game]]", "line 1: `game` must be a section"),
        ("[grid]\nrows = 8", "line 1: [grid] needs both"),
        ("[grid]\nrows = 99999999999999999999999", "line 2: `rows` cannot be `99999999999999999999999`: use a whole"),
        ("[play]\nidle-seconds = -1", "line 2: `idle-seconds` cannot be `-1`: use a whole number from 0"),
        ("[game]\nrules = link", "line 2: `rules = link` is not TOML"),
        ("future = 1\nversion = 2", "line 2: a newer llk wrote this file in format 2"),
        ("[buttons.a]\nbudget = 1", "line 1: button \"a\": it needs `picture`"),
        ("\n[buttons.a]\npicture = 'a'\nregion = '0,0,9,9'\nscreen = '5x5'", "line 2: button \"a\": its `region` lies"),
        ("\n[buttons.' ']", "line 2: button \" \": use a name"),
        ("[buttons.a]\ndeadend = true", "line 2: unknown key `deadend`: did you mean `dead-end`?"),
        ("\n[game.rules]", "line 2: `rules` cannot be a table"),
        ("\n\ngrid.rows = 8", "line 3: [grid] needs both"),
        ("[game]\nrules = 'atuo'", "line 2: `rules` cannot be `atuo`: did you mean `auto`?"),
        ("[game]\nrules = \"\\u001b[2J\"", "line 2: `rules` cannot be `\\u{1b}[2J`"),
        (&button("../a.png"), "inside the config's folder"),
        (&button("/a.png"), "inside the config's folder"),
        (&button(r"C:\a.png"), "inside the config's folder"),
    ];
    for (text, expected) in cases {
        let error = parse(text).unwrap_err().to_string();
        assert!(error.contains(expected), "{text:?} gave {error:?}");
    }
}

fn after_saving_the_grid(old: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("llk.toml");
    fs::write(&path, old).unwrap();
    let file = ConfigFile::find(Some(&path));
    file.save_grid(&GRID, &[]).unwrap();
    assert_eq!(file.load().unwrap().grid.saved, Some(GRID));
    fs::read_to_string(path).unwrap()
}

#[test]
fn saving_keeps_comments_and_layout() {
    assert_eq!(after_saving_the_grid(""), format!("version = 1\n\n{GRID_TEXT}"));
    assert_eq!(after_saving_the_grid("# 我的设置，勿删"), format!("# 我的设置，勿删\nversion = 1\n\n{GRID_TEXT}"));
    assert_eq!(
        after_saving_the_grid("# mine\n\n[game]\nrules = 'link'\n# gravity = 'down'\n"),
        format!("# mine\n\nversion = 1\n\n[game]\nrules = 'link'\n# gravity = 'down'\n\n{GRID_TEXT}")
    );
    let unchanged = |line: &&str| !["rows", "cols", "bounds", "screen"].iter().any(|key| line.starts_with(key));
    let saved = after_saving_the_grid(EXAMPLE);
    assert!(saved.lines().filter(unchanged).eq(EXAMPLE.lines().filter(unchanged)));
    assert!(saved.contains("screen = \"1080x2400\"       # the size that"));
    for other_layout in ["grid = { rows = 2, cols = 2 } # inline", "grid.rows = 2\ngrid.cols = 2 # inline"] {
        assert!(after_saving_the_grid(other_layout).contains("# inline"));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_damaged_config_is_read_or_refused_at_one_of_its_lines(
        at in 0..EXAMPLE.len(),
        cut in 0..30usize,
        inserted in "([-=\\[\\]{}.,\"'#\\\\\n0-9e＝“”]|\\PC){0,8}",
    ) {
        let text = [&EXAMPLE[..at], &inserted, EXAMPLE.get(at + cut..).unwrap_or_default()].concat();
        if let Err(error) = parse(&text) {
            prop_assert!((1..=text.split('\n').count()).contains(&error.line), "{error}");
        }
    }

    #[test]
    fn valid_strings_are_kept_as_they_are(name in "\\PC{1,20}") {
        let line = format!("key = {} # {name}", toml::Value::from(name.as_str()));
        prop_assert_eq!(syntax::plain_syntax(&line), line);
    }
}
