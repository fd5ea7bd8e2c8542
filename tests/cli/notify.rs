//! `--notify run:FILE`

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use llk::sim::{Scene, Screen};
use serde_json::Value;

use crate::adb_server::AdbServer;
use crate::harness::Sandbox;

/// Uses only what the shell has built in, as the sandbox has no `PATH`.
const SCRIPT: &str = r#"#!/bin/sh
read -r facts
printf '%s\n' "$facts" >>facts
printf '%s\n' "$# $LLK_EVENT $LLK_CAUSE $LLK_MESSAGE" >>messages
echo noise
"#;

fn write_program(sandbox: &Sandbox, name: &str, text: &str) {
    sandbox.write(name, text);
    fs::set_permissions(sandbox.path(name), Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn a_program_is_given_the_facts_as_data() {
    let server = AdbServer::start(Scene::new(crate::play::look(), 4, 6).draw_screen(Screen::Won));
    let sandbox = Sandbox::new().with_adb_server(server.address());
    server.android().focus = "$(:>made);'";
    write_program(&sandbox, "call me.sh", SCRIPT);
    let args = ["play", "--idle-seconds", "1", "--json", "--lang", "zh", "--notify", "bell,run:call me.sh"];
    let run = sandbox.run(&args).exits(4).logs("\x07");

    let facts: Value = serde_json::from_str(&sandbox.read("facts")).unwrap();
    assert_eq!([&facts["event"], &facts["cause"]], ["stopped", "no-board"]);
    assert!(facts["reason"].as_str().unwrap().contains("$(:>made);' has the focus"), "{facts}");
    assert!(sandbox.read("messages").starts_with("0 stopped no-board llk 已停止。"));
    assert!(!sandbox.path("made").exists() && !run.stdout.contains("noise"));
}

#[test]
fn a_program_that_cannot_run_is_refused_at_once_and_one_that_fails_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("plain.sh", SCRIPT);
    for signal in ["run:missing.sh", "run:plain.sh", "run:"] {
        sandbox.run(&["demo", "--notify", signal]).exits(2).logs("executable script");
    }
    sandbox.run(&["demo", "--notify", "bel"]).exits(2).logs("did you mean `bell`");
    write_program(&sandbox, "fails.sh", "#!/bin/sh\nexit 7\n");
    let run = sandbox.run(&["demo", "--grid", "4x6", "--boards", "1", "--notify", "run:fails.sh"]);
    run.exits(0).logs("fails.sh failed: exit status: 7");
}
