//! Names the protections, and says which of them a machine has.

use super::wire::Features;
use crate::outcome::Protection;

pub const LIMITS: &str = "limits";
pub const FILES: &str = "files";
pub const PROCESSES: &str = "processes";
pub const SIGNALS: &str = "signals";
pub const NETWORK: &str = "network";

/// The first Landlock that keeps signals inside the sandbox.
pub const LANDLOCK_WITH_SIGNALS: u32 = 6;

pub fn list(features: Features) -> Vec<Protection> {
    let linux = cfg!(target_os = "linux");
    let lacking = |feature: &str| match linux {
        true => format!("this kernel or container does not offer {feature}"),
        false => format!("it needs {feature}, which only Linux has"),
    };
    let protection = |name: &str, provider: Option<&str>, missing: &str| Protection {
        name: name.to_owned(),
        active: provider.is_some(),
        detail: provider.map_or_else(|| lacking(missing), str::to_owned),
    };
    let seccomp = features.seccomp.then_some("seccomp");
    let process_limit = (!rustix::process::getuid().is_root()).then_some("a limit on processes");
    let scoped = (features.landlock >= LANDLOCK_WITH_SIGNALS).then_some("Landlock");

    let mut limits = "CPU time, waiting, memory, output and file size".to_owned();
    if !features.fixed_addresses {
        limits += "; addresses stay random here, so uninitialised variables vary more";
    }
    if !features.tracing {
        limits += "; without ptrace, a stack overflow reads as a plain crash";
    }
    vec![
        protection(LIMITS, Some(&limits), ""),
        protection(
            FILES,
            (features.landlock > 0).then_some("Landlock"),
            "Landlock",
        ),
        protection(PROCESSES, seccomp.or(process_limit), "seccomp"),
        protection(SIGNALS, seccomp.or(scoped), "seccomp"),
        protection(NETWORK, seccomp, "seccomp"),
    ]
}
