//! Which language llk speaks.

use llk::sim::{Scene, Screen};

use crate::adb_server::AdbServer;
use crate::harness::{Run, Sandbox};

#[test]
#[cfg(target_os = "linux")]
fn a_chinese_locale_makes_it_chinese_unless_a_flag_overrules() {
    let sandbox = Sandbox::new();
    let demo = |flags: &[&str]| {
        let mut command = sandbox.command(&[&["demo", "--grid", "4x6", "--boards", "1"], flags].concat());
        for name in ["LLK_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES"] {
            command.env_remove(name);
        }
        command.env("LANG", "zh_CN.UTF-8");
        Run::of(command).exits(0)
    };
    demo(&[]).prints("第 1 盘：过关").prints("共过 1 关").logs("学到：");
    demo(&["--lang", "en"]).prints("Cleared 1 board");
}

#[test]
fn a_wait_and_an_ending_are_chinese_for_the_person_and_english_in_json() {
    let server = AdbServer::start(Scene::new(crate::play::look(), 4, 6).draw_screen(Screen::Won));
    let sandbox = Sandbox::new().with_adb_server(server.address());
    let run: Run = sandbox.run(&["play", "--idle-seconds", "5", "--json", "--lang", "zh"]).exits(4);
    let run = run.logs("等待中：画面上没有棋盘").logs("错误: 5 秒内没有可以玩的棋盘").logs("请先打开一关");
    let run = run.prints(r#""reason":"no board is showing""#).prints("no board to play for 5 s");
    assert!(run.stdout.is_ascii(), "{}", run.stdout);
}
