//! `llk teach`

use std::fs;

use llk::sim::{Look, Scene, Screen};

use crate::adb_server::AdbServer;
use crate::harness::Sandbox;

/// The "Next" button on a 500x900 screen.
const REGION: &str = "190,430,310,470";

fn draw(screen: Screen, size: (u32, u32)) -> image::RgbImage {
    Scene::new(Look { screen: size, noise: 0, ..Look::random(1) }, 4, 4).draw_screen(screen)
}

fn with_screenshot() -> Sandbox {
    let sandbox = Sandbox::new();
    draw(Screen::Won, (500, 900)).save(sandbox.path("won.png")).unwrap();
    sandbox
}

#[test]
fn a_button_taught_from_the_device_is_found_on_another_screen() {
    let server = AdbServer::start(draw(Screen::Won, (500, 900)));
    let sandbox = Sandbox::new().with_adb_server(server.address());
    sandbox.run(&["teach", "next", "--region", REGION]).exits(0).prints("Saved the button \"next\" in llk.toml");
    sandbox.run(&["teach", "--check"]).exits(0).prints("next: at 250,450");
    assert_eq!(server.android().taps, []);

    draw(Screen::Won, (1280, 720)).save(sandbox.path("tablet.png")).unwrap();
    draw(Screen::Advert, (500, 900)).save(sandbox.path("advert.png")).unwrap();
    sandbox.run(&["teach", "--check", "--image", "tablet.png"]).prints("next: at 640,360");
    sandbox.run(&["teach", "--check", "--image", "advert.png"]).prints("next: not showing");
}

#[test]
fn buttons_are_listed_replaced_and_removed() {
    let sandbox = with_screenshot();
    sandbox.write("llk.toml", "version = 1\n# mine\n");
    let teach = ["teach", "下一 关", "--region", REGION, "--image", "won.png"];
    sandbox.run(&[&teach[..], &["--dead-end", "--budget", "3"]].concat()).exits(0);
    sandbox.run(&["teach", "--list"]).exits(0).prints("下一 关: at dead ends, at most 3 taps; from 190,430,310,470");
    sandbox.run(&teach).exits(0).prints("Replaced");
    sandbox.run(&["teach", "--list"]).prints("下一 关: between boards; from");

    sandbox.run(&["teach", "--remove", "下一关"]).exits(2).logs("did you mean \"下一 关\"?");
    sandbox.run(&["teach", "--remove", "下一 关"]).exits(0);
    assert_eq!(sandbox.read("llk.toml"), "version = 1\n# mine\n");
    assert!(!sandbox.path("llk.buttons").exists());
}

#[test]
fn each_name_gets_its_own_picture_inside_its_configs_folder() {
    let sandbox = with_screenshot();
    let names = ["../../up", "/root", r"..\up", "..", "CON", "Next", "next", "a\"b'c $(d)", "a.b"];
    for name in names {
        sandbox.run(&["teach", name, "--region", REGION, "--image", "won.png", "--config", "games/a.toml"]).exits(0);
    }
    let files_in = |folder: &str| fs::read_dir(sandbox.path(folder)).unwrap().count();
    assert_eq!([files_in(""), files_in("games"), files_in("games/a.buttons")], [2, 2, names.len()]);
    let run = sandbox.run(&["teach", "--check", "--image", "won.png", "--config", "games/a.toml"]).exits(0);
    assert_eq!(run.stdout.matches(": at 250,450").count(), names.len());
}

#[test]
fn a_copied_config_does_not_delete_the_originals_picture() {
    let sandbox = with_screenshot();
    sandbox.run(&["teach", "next", "--region", REGION, "--image", "won.png"]).exits(0);
    sandbox.write("copy.toml", sandbox.read("llk.toml"));
    sandbox.run(&["teach", "--remove", "next", "--config", "copy.toml"]).exits(0);
    sandbox.run(&["teach", "--check", "--image", "won.png"]).exits(0).prints("next: at");

    fs::remove_dir_all(sandbox.path("llk.buttons")).unwrap();
    sandbox.run(&["teach", "--check", "--image", "won.png"]).exits(2).logs("teach it again");
    sandbox.run(&["teach", "--remove", "next"]).exits(0);
}

#[test]
fn buttons_in_a_chinese_or_western_ansi_config_are_listed_by_their_names() {
    let sandbox = with_screenshot();
    for (name, encoding) in [("下一关", encoding_rs::GBK), ("Réessayer", encoding_rs::WINDOWS_1252)] {
        sandbox.write("llk.toml", "");
        sandbox.run(&["teach", name, "--region", REGION, "--image", "won.png"]).exits(0);
        sandbox.write("llk.toml", encoding.encode(&sandbox.read("llk.toml")).0);
        assert_eq!(sandbox.run(&["teach", "--list"]).exits(0).prints(&format!("{name}: between boards")).stderr, "");
    }
}

#[test]
fn a_useless_region_is_refused_and_nothing_is_saved() {
    let sandbox = with_screenshot();
    for (region, cause) in
        [("200,436,214,464", "too plain"), ("400,800,600,850", "500x900"), ("5,5,8,50", "at least 10")]
    {
        sandbox.run(&["teach", "next", "--region", region, "--image", "won.png"]).exits(2).logs(cause);
    }
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 1);
}

#[test]
fn a_point_is_enough_to_teach_a_button() {
    let sandbox = with_screenshot();
    let teach = |at: &str| sandbox.run(&["teach", "next", "--at", at, "--image", "won.png"]);
    for (at, cause) in [("900,20", "500x900"), ("250", "X,Y"), ("-4,7", "X,Y")] {
        teach(at).exits(2).logs(cause);
    }
    assert_eq!(teach("２０５， 455.5").exits(0).stderr, "");
    sandbox.run(&["teach", "--check", "--image", "won.png"]).prints("next: at 250,450");
}

#[test]
fn teaching_a_tile_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("board.png", include_bytes!("../../fixtures/screens/full.png"));
    let grid = sandbox.run(&["solve", "board.png", "--json"]).json()["grid"].take();
    let at = ["left", "top"].map(|edge| (grid[edge].as_f64().unwrap() + 15.0).to_string()).join(",");
    sandbox.run(&["teach", "next", "--at", &at, "--image", "board.png"]).exits(0).logs("a piece of the board");
}

#[test]
fn a_cross_counts_only_in_its_place_unless_the_config_says_otherwise() {
    let sandbox = Sandbox::new();
    for (name, centre) in [("corner.png", (460, 40)), ("middle.png", (200, 400))] {
        let screen = image::RgbImage::from_fn(500, 900, |x, y| {
            let (right, down) = (x.abs_diff(centre.0), y.abs_diff(centre.1));
            image::Rgb([if right.max(down) < 12 && right.abs_diff(down) < 3 { 255 } else { 40 }; 3])
        });
        screen.save(sandbox.path(name)).unwrap();
    }
    sandbox.run(&["teach", "close", "--at", "460,40", "--image", "corner.png"]).exits(0);
    let check = || sandbox.run(&["teach", "--check", "--image", "middle.png"]);
    check().prints("close: not showing, but something like it is");
    sandbox.write("llk.toml", sandbox.read("llk.toml").replace("fixed = true", ""));
    check().prints("close: at 200,400");
}
