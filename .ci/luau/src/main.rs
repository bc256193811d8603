//! Runs Luau's own type checker, in strict mode, and its linter: `check-luau DEFINITIONS SCRIPT...`.

use std::error::Error;
use std::fs::read_to_string;
use std::process::ExitCode;

use luau_analyze::Checker;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut paths = std::env::args().skip(1);
    let definitions = paths.next().ok_or("name the definitions first")?;
    let mut checker = Checker::new()?;
    checker.add_definitions(&read_to_string(definitions)?)?;
    let mut code = ExitCode::SUCCESS;
    for path in paths {
        for fault in checker.check(&read_to_string(&path)?)?.diagnostics {
            let line = fault.line + 1;
            let column = fault.col + 1;
            eprintln!("{path}:{line}:{column}: {}", fault.message);
            code = ExitCode::FAILURE;
        }
    }
    Ok(code)
}
