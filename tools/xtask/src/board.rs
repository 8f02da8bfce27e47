//! Building an image for a core, and running it in QEMU.

use crate::llvm::Disassembly;
use crate::trace::{self, Step};
use anyhow::{Context, Result, bail, ensure};
use std::io::read_to_string;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use wait_timeout::ChildExt;

const HANG: Duration = Duration::from_secs(120);
const HEADLESS: &str = "-display none -serial none -monitor none -semihosting-config enable=on,target=native -kernel";

pub struct Core {
    pub name: &'static str,
    pub target: &'static str,
    qemu: &'static str,
    debian_package: &'static str,
    board: &'static str,
    /// A board whose clock counts this core's instructions.
    counting_board: &'static str,
}

pub const CORTEX_M4: Core = Core {
    name: "Cortex-M4",
    target: "thumbv7em-none-eabihf",
    qemu: "qemu-system-arm",
    debian_package: "qemu-system-arm",
    board: "-M mps2-an386",
    counting_board: "-M mps2-an386 -icount shift=8",
};

pub const CORES: [Core; 3] = [
    CORTEX_M4,
    // Only the micro:bit faults on an unaligned access. The M4's board runs the
    // same instructions, and counts them.
    Core { name: "Cortex-M0", target: "thumbv6m-none-eabi", board: "-M microbit", ..CORTEX_M4 },
    Core {
        name: "RV32IMAC",
        target: "riscv32imac-unknown-none-elf",
        qemu: "qemu-system-riscv32",
        debian_package: "qemu-system-misc",
        board: "-M virt -bios none",
        counting_board: "-M virt -bios none -icount shift=0",
    },
];

impl Core {
    pub fn build(&self, package: &str, binary: &str, profile: &str) -> Result<PathBuf> {
        build(package, binary, profile, self.target)
    }

    pub fn run(&self, image: &Path) -> Result<String> {
        self.emulate(self.board, image)
    }

    pub fn run_counting(&self, image: &Path) -> Result<String> {
        self.emulate(self.counting_board, image)
    }

    /// The steps of one call of each of `functions`, in an image that is known to finish.
    pub fn trace(&self, image: &Path, code: &Disassembly, functions: &[u64]) -> Result<Vec<Vec<Step>>> {
        trace::calls(self.command(self.counting_board, image).args(trace::options(self.qemu, true)?), code, functions)
    }

    fn command(&self, board: &str, image: &Path) -> Command {
        let mut qemu = Command::new(self.qemu);
        qemu.args(board.split(' ').chain(HEADLESS.split(' '))).arg(image);
        qemu
    }

    /// The image's output, which must fit a pipe's buffer.
    fn emulate(&self, board: &str, image: &Path) -> Result<String> {
        let mut qemu = self.command(board, image).stdout(Stdio::piped()).spawn().with_context(|| {
            format!(
                "cannot run {}; install QEMU with `apt install {}` or `brew install qemu`",
                self.qemu, self.debian_package
            )
        })?;
        let status = qemu.wait_timeout(HANG)?;
        if status.is_none() {
            qemu.kill()?;
            qemu.wait()?;
        }
        let output = read_to_string(qemu.stdout.take().context("QEMU has no output")?)?;
        match status {
            Some(status) if status.success() => Ok(output),
            Some(_) => bail!("{} failed:\n{output}", self.name),
            None => bail!("{} hung:\n{output}", self.name),
        }
    }
}

pub fn build(package: &str, binary: &str, profile: &str, target: &str) -> Result<PathBuf> {
    build_with(Command::new("cargo").arg("build"), package, binary, profile, target)
}

/// The image that measures jobs, with those of `request` in place of its own.
pub fn build_sweep(profile: &str, target: &str, request: &str) -> Result<PathBuf> {
    let mut cargo = Command::new("cargo");
    build_with(
        cargo.env("SWEEP", request).args(["build", "--features", "sweep"]),
        "tools/boards",
        "jobs",
        profile,
        target,
    )
}

fn build_with(cargo: &mut Command, package: &str, binary: &str, profile: &str, target: &str) -> Result<PathBuf> {
    let target_dir = crate::repository().join("target/bare-metal");
    let output = cargo
        .current_dir(crate::repository().join(package))
        .args(["--quiet", "--bin", binary, "--profile", profile, "--target", target, "--target-dir"])
        .arg(&target_dir)
        .output()?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(!errors.contains("can't find crate for `core`"), "the target is missing; run `rustup target add {target}`");
    ensure!(output.status.success(), "{package} does not build for {target}:\n{errors}");
    Ok(target_dir.join(target).join(profile).join(binary))
}
