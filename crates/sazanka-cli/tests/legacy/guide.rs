//! Runs the commands of the migration guide, in one shell, and compares what they print.

use crate::shell;
use crate::support::Sandbox;

#[test]
fn every_command_prints_what_the_guide_shows() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/migration.md");
    let guide = std::fs::read_to_string(path).unwrap();
    let (mut script, mut expected) = (String::from("set -e\n"), Vec::<String>::new());
    for block in guide.split("```console\n").skip(1) {
        let mut continued = false;
        for line in block.split("```").next().unwrap().lines() {
            if let Some(command) = line.strip_prefix("$ ") {
                script += &format!("printf '\\f'\n{command}\n");
                expected.push(String::new());
            } else if continued {
                script += &format!("{line}\n");
            } else {
                *expected.last_mut().unwrap() += &format!("{line}\n");
            }
            continued = line.ends_with('\\');
        }
    }
    assert!(expected.len() >= 15);
    let output = shell(&Sandbox::new(), &script, "").text();
    let printed: Vec<_> =
        output.split('\x0c').skip(1).map(|it| it.trim_end_matches('\n')).collect();
    assert_eq!(printed, expected.iter().map(|it| it.trim_end()).collect::<Vec<_>>());
}
