//! `changelint check`

mod args;
mod fixes;
mod job;
mod output;
mod revisions;
mod targets;
mod workspace;
mod write_baseline;

pub(super) use args::CheckArgs;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use super::Status;
use super::args::Global;
use super::console::Console;
use crate::baseline::Baselines;
use crate::config::Configs;
use crate::failure::Failure;
use crate::finding::Severity;
use crate::node::Request;
use crate::report::{self, FileReport, counted};
use crate::settings::Flags;

use job::{Job, Outcome};
use revisions::Revisions;
use targets::Target;

/// What the jobs came to.
#[derive(Default)]
struct Totals {
    files: Vec<FileReport>,
    fixed: usize,
    gone: usize,
}

pub(super) fn run(global: &Global, args: &CheckArgs, console: &mut Console) -> Result<Status, Failure> {
    let flags = Flags { select: args.select.clone(), ignore: args.ignore.clone(), ..global.flags() };
    let mut configs = Configs::new(global.config.as_deref(), flags)?;
    let revisions = args.change.base().as_ref().map(Revisions::open).transpose()?;
    let (targets, mut failures) = targets::collect(args, revisions.as_ref(), &mut configs)?;
    if args.baseline.write_baseline {
        return write_baseline::run(&targets, failures, console);
    }
    let mut baselines = Baselines::default();
    let jobs = plan(args, &targets, revisions.as_ref(), &mut configs, &mut baselines)?;
    let settings_files = configs.files().chain(baselines.files.iter().map(AsRef::as_ref));
    for (name, encoding) in settings_files.map(|file| (&file.name, file.encoding)).collect::<BTreeMap<_, _>>() {
        console.note_encoding(Path::new(name), encoding);
    }
    let outcomes = job::run_all(&jobs);
    let mut totals = Totals::default();
    for (target, outcome) in targets.iter().zip(outcomes) {
        failures.extend(outcome.and_then(|outcome| totals.add(args, target, outcome, console)).err());
    }
    let failed = failures.iter().map(|failure| console.report(failure)).max();
    let is_staged = revisions.is_some_and(|revisions| revisions.is_staged);
    let remarks = totals.remarks(args, is_staged);
    if args.fixes.diff || prints_fixed_text(args, &targets) {
        console.flush()?;
        console.note(&(report::summary(&totals.files) + &remarks));
    } else if failed.is_none() || !totals.files.is_empty() || args.output.is_document() {
        output::write(&args.output, &totals.files, &remarks, &mut configs, console)?;
    }
    // A fix that is only in a patch, or not yet in the index, has mended nothing.
    let is_pending = totals.fixed > 0 && (args.fixes.diff || is_staged);
    let severities = totals.files.iter().flat_map(|file| &file.findings).map(|finding| finding.severity);
    let fails = severities.chain(is_pending.then_some(Severity::Error)).any(|severity| args.fail_on.covers(severity));
    Ok(failed.unwrap_or(if fails { Status::Findings } else { Status::Clean }))
}

fn plan<'j>(
    args: &CheckArgs,
    targets: &'j [Target],
    revisions: Option<&'j Revisions>,
    configs: &mut Configs,
    baselines: &mut Baselines,
) -> Result<Vec<Job<'j>>, Failure> {
    let (change, fixes) = (&args.change, args.fixes.allowed());
    if fixes.is_some() && change.pr.is_some() && revisions.is_none() {
        return Err(Failure::Other("to fill in --pr, add --since or --staged, which tell the new entries".into()));
    }
    if prints_fixed_text(args, targets) && targets.len() > 1 {
        return Err(Failure::Other(
            "--fix prints the text of standard input, so it can take no other file with it".into(),
        ));
    }
    if prints_fixed_text(args, targets) && args.output.is_redirected() {
        return Err(Failure::Other("--fix prints the text of standard input, and no report for --output".into()));
    }
    let (pr, author) = (change.pr.map(|number| number.to_string()), change.author().map(str::to_owned));
    let mut requests = vec![Request { pr, author, ..Request::default() }; targets.len()];
    if let Some(revisions) = revisions.filter(|_| change.require_entry) {
        workspace::require_entries(change, revisions, configs, targets, &mut requests)?;
    }
    let job = |(target, request): (&'j Target, Request)| {
        let baseline = if args.baseline.no_baseline { None } else { baselines.take(&target.path)? };
        Ok(Job { target, revisions, request, baseline, fixes })
    };
    targets.iter().zip(requests).map(job).collect()
}

fn prints_fixed_text(args: &CheckArgs, targets: &[Target]) -> bool {
    args.fixes.allowed().is_some() && !args.fixes.diff && targets.iter().any(|target| target.is_standard_input)
}

impl Totals {
    /// Delivers the fixes too, one file after another.
    fn add(
        &mut self,
        args: &CheckArgs,
        target: &Target,
        outcome: Outcome,
        console: &mut Console,
    ) -> Result<(), Failure> {
        console.note_encoding(&target.path, outcome.encoding);
        if let Some(mended) = &outcome.mended {
            if args.fixes.diff {
                fixes::write_patch(&target.path, mended, console)
            } else {
                fixes::save(target, mended, console)
            }?;
            self.fixed += mended.applied.len();
        }
        self.gone = self.gone.saturating_add(outcome.gone);
        self.files.push(outcome.report);
        Ok(())
    }

    fn remarks(&self, args: &CheckArgs, is_staged: bool) -> String {
        let fixed = counted(self.fixed, "finding");
        let fixes = match self.fixed {
            0 => String::new(),
            _ if args.fixes.diff => format!(" That is after the patch, which fixes {fixed}."),
            _ if is_staged => format!(" Fixed {fixed} in the working tree; stage the fixes with `git add`."),
            _ => format!(" Fixed {fixed}."),
        };
        match self.gone {
            0 => fixes,
            1 => fixes + " 1 finding in the baseline is gone; --write-baseline drops it.",
            gone => format!("{fixes} {gone} findings in the baseline are gone; --write-baseline drops them."),
        }
    }
}
