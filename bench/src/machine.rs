//! The processor's name.

use std::process::Command;

pub fn processor() -> String {
    linux()
        .or_else(|| output("sysctl", &["-n", "machdep.cpu.brand_string"]))
        .unwrap_or_else(|| format!("an unnamed {} processor", std::env::consts::ARCH))
}

/// `lscpu` knows Arm's part numbers, which /proc/cpuinfo does not spell out.
fn linux() -> Option<String> {
    let listing = output("lscpu", &[])?;
    let field = |name| {
        let mut fields = listing.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim())
    };
    let name = field("Model name")?;
    // Virtual machines often give only a brand as the name.
    Some(match (field("CPU family"), field("Model")) {
        (Some(family), Some(model)) => format!("{name} (family {family}, model {model})"),
        _ => name.into(),
    })
}

fn output(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).env("LC_ALL", "C").output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
}
