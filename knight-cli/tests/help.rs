//! The help, and the shells' completions.

mod common;

use common::run;

/// The subcommands that `help` lists.
fn subcommands(help: &str) -> Vec<&str> {
    let list = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = list.map_while(|line| line.split_whitespace().next());
    names.filter(|name| *name != "help").collect()
}

#[test]
fn every_help_has_an_example() {
    let (mut commands, mut seen) = (vec![String::new()], Vec::new());
    while let Some(command) = commands.pop() {
        let help = run(&format!("{command} --help")).ok();
        assert!(help.contains("Example"), "{command}");
        commands.extend(subcommands(&help).iter().map(|name| format!("{command} {name}")));
        seen.push(command);
    }
    assert!(seen.contains(&" check uva".to_owned()));
}

#[test]
fn every_shell_gets_the_commands_and_their_options() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = run(&format!("completions {shell}")).ok();
        assert!(
            ["distance", "tour8", "step-of"].iter().all(|word| script.contains(word)),
            "{shell}"
        );
    }
    run("completions csh").assert_says(2, "bash");
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_a_format() {
    let script = r#"source <("$0" completions bash)
        COMP_WORDS=(knight tour --format j) COMP_CWORD=3
        _knight knight j --format; echo "${COMPREPLY[@]}""#;
    let mut bash = std::process::Command::new("bash");
    assert_eq!(bash.args(["-c", script, common::KNIGHT]).output().unwrap().stdout, b"json\n");
}
