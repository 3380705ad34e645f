//! Whether a change cites its own pull request, and if not, what the number that it cites may be.

use rustc_hash::FxHashSet;

use super::report::Report;
use crate::changelog::diff::{Change, ChangeKind, NewEntry};
use crate::changelog::{Entry, Numbered, Release, Threshold, numbers};
use crate::finding::Completion;
use crate::rule::node::LintContext;
use crate::text::{Sorted, quote};

/// Whoever guesses the next number is at most this far below it.
const FURTHEST_GUESS: u64 = 5;
/// How many entries of a release are searched for a later pull request.
const MOST_ENTRIES: usize = 500;
/// What an entry says if it means an earlier pull request.
const SEQUELS: [&str; 3] = ["backport", "cherrypick", "followup"];

/// A number that is certainly or possibly not the right one.
pub(super) fn wrong_number(context: &LintContext<'_>, report: &mut Report<'_>) {
    let Some(citations) = Citations::of(context) else { return };
    for number in citations.unexplained() {
        let (id, pr) = (context.quote(number.cited.id), citations.pr);
        let may_be_later_issue = number.is_bare() && number.below.is_none() && citations.are_bare_numbers_issues();
        let draft = if number.is_guess() && !may_be_later_issue {
            let message = format!("this entry cites {id}, but its pull request is {pr}");
            report.add(number.cited.id, message).help(format!("cite {pr}"))
        } else {
            report
                .add(number.cited.id, format!("this entry cites {id}, and not its own pull request, {pr}"))
                .note_if(true)
                .help(format!("if {id} is an issue or an earlier pull request that you mean, leave it, or cite both"))
        };
        draft.within(number.entry.span).completed_by(Completion::Number);
    }
}

/// A number that cannot stand for the change, where an entry is required.
pub(super) fn other_pr(context: &LintContext<'_>, report: &mut Report<'_>) {
    let Some(citations) = Citations::of(context).filter(|_| context.facts.requires_entry) else { return };
    for number in citations.unexplained() {
        if number.is_guess() || number.cited.is_issue == Some(true) || number.is_merged == Some(false) {
            report
                .add_on(number.entry.span, format!("no new entry cites pull request {}", citations.pr))
                .help(format!("this entry cites {}; correct the number, or cite both", context.quote(number.cited.id)))
                .completed_by(Completion::Number);
        }
    }
}

/// No number at all where old entries have one, or only other numbers in another changelog of the package.
pub(super) fn no_pr(context: &LintContext<'_>, report: &mut Report<'_>) {
    let Some((change, pr)) = uncited_pr(context).filter(|_| context.facts.requires_entry) else { return };
    let (changelog, additions) = (context.changelog, &context.additions);
    let help = match changelog.entries.holding(change.span.start()) {
        Some(index) => {
            let old = change.neighbours(changelog, Threshold::default());
            let citing = old.clone().filter(|entry| numbers(changelog, entry.span).next().is_some()).count();
            let cites_nothing = changelog.entries[index].attributions(changelog).references.is_empty();
            let is_usual = Threshold::new(0, 80, 1).is_met(citing, old.count());
            (cites_nothing && additions.numbers.is_empty() && additions.entries > 0 && is_usual)
                .then(|| "add a link to it".to_owned())
        }
        None => (!additions.numbers.is_empty()).then(|| {
            format!("what is new cites {}; correct the number, or add this one", quote(&additions.numbers.join(", ")))
        }),
    };
    if let Some(help) = help.filter(|_| !context.kind.is_write_up()) {
        let message = format!("no new entry cites pull request {pr}");
        report.add_on(change.span, message).help(help).completed_by(Completion::Attribution);
    }
}

pub(super) fn fragment_of_other_pr(context: &LintContext<'_>, report: &mut Report<'_>) {
    let Some((_, pr)) = uncited_pr(context).filter(|_| context.facts.requires_entry) else { return };
    let Some((fragment, Some(own))) = context.focus.placed_fragment().map(|(it, place)| (it, &place.pr)) else {
        return;
    };
    // A number far below is that of a backport.
    let below = own.parse().ok().and_then(|own| pr.checked_sub(own));
    if below.is_none_or(|below| (1..=FURTHEST_GUESS).contains(&below)) {
        let message =
            format!("this fragment is named after pull request {}, but this is pull request {pr}", quote(own));
        report.add(fragment.span, message).help("rename it");
    }
}

/// The number of the change's pull request, unless a new entry cites it.
fn uncited_pr<'c>(context: &LintContext<'c>) -> Option<(&'c Change, u64)> {
    let pr = context.facts.pr.as_ref().filter(|pr| !context.additions.numbers.contains(pr))?;
    Some((context.change?, pr.parse().ok()?))
}

/// How the project cites, for a change that does not cite its pull request.
pub(super) struct Citations<'c> {
    context: &'c LintContext<'c>,
    change: &'c Change,
    pr: u64,
    old_numbers: FxHashSet<u64>,
    /// Whether the nearest old entries link any issue.
    links_issues: bool,
    /// How many in a hundred of their unlinked numbers the history has not merged.
    unmerged_percent: Option<usize>,
}

/// The number in a new entry that most likely means its pull request.
pub(super) struct Number<'c> {
    citations: &'c Citations<'c>,
    entry: &'c Entry,
    cited: Numbered<'c>,
    /// By how much it is lower than that of the pull request. Absent if it is higher.
    below: Option<u64>,
    /// Absent if the clone has too little history to tell.
    is_merged: Option<bool>,
    /// Whether the base never cites it.
    is_fresh: bool,
    /// Whether an old entry directly above or below cites it too.
    is_copy: bool,
}

impl<'c> Citations<'c> {
    pub fn of(context: &'c LintContext<'c>) -> Option<Self> {
        let (change, pr) = uncited_pr(context).filter(|(change, _)| !change.new_entries.is_empty())?;
        let (changelog, base, own) = (context.changelog, &change.base, context.convention.repository.as_deref());
        let old =
            change.neighbours(changelog, Threshold::default()).flat_map(|it| it.attributions(changelog).references);
        let nearest: Vec<_> = old.filter_map(|reference| Numbered::of(changelog.text(), reference, own)).collect();
        let bare = nearest.iter().filter(|it| it.is_issue.is_none());
        let merged: Vec<_> = bare.filter_map(|it| it.is_merged(context.facts.merged.as_ref()?)).collect();
        let old_numbers = base.entries.iter().flat_map(|entry| numbers(base, entry.span));
        Some(Self {
            context,
            change,
            pr,
            old_numbers: old_numbers.filter_map(|number| number.parse().ok()).collect(),
            links_issues: nearest.iter().any(|it| it.is_issue == Some(true)),
            unmerged_percent: (100 * merged.iter().filter(|&&is_merged| !is_merged).count()).checked_div(merged.len()),
        })
    }

    pub fn number_of(&'c self, new: &NewEntry) -> Option<Number<'c>> {
        let (context, changelog) = (self.context, self.context.changelog);
        let entry = &changelog.entries[new.index];
        let cited = Numbered::likeliest(changelog, entry, context.convention.repository.as_deref(), self.pr)?;
        let cites_it = |other: &Entry| numbers(changelog, other.span).any(|it| it.parse() == Ok(cited.number));
        let mut beside =
            [new.index.checked_sub(1), Some(new.index + 1)].into_iter().filter_map(|it| changelog.entries.get(it?));
        Some(Number {
            citations: self,
            entry,
            cited,
            below: self.pr.checked_sub(cited.number),
            is_merged: context.facts.merged.as_ref().and_then(|merged| cited.is_merged(merged)),
            is_fresh: !self.old_numbers.contains(&cited.number),
            is_copy: beside.any(|other| !self.change.touches(other.span) && cites_it(other)),
        })
    }

    /// The numbers that are neither the usual issue nor an earlier pull request.
    fn unexplained(&'c self) -> Vec<Number<'c>> {
        let is_own = |number: &Number<'_>| match self.context.kind {
            ChangeKind::Contribution => true,
            ChangeKind::Backfill => number.is_guess(),
            _ => false,
        };
        let numbers = self.change.new_entries.iter().filter_map(|new| self.number_of(new)).filter(is_own);
        numbers.filter(|it| !it.is_usual_issue() && !it.is_forgotten() && !it.is_earlier_pr()).collect()
    }

    fn are_bare_numbers_issues(&self) -> bool {
        self.unmerged_percent.is_some_and(|percent| percent >= 25)
    }
}

impl Number<'_> {
    /// Whether it is that of a merged pull request which the changelog lacks. That is too old to be a guess, or has
    /// the entry's words in its title.
    pub fn is_forgotten(&self) -> bool {
        let context = self.citations.context;
        let shares_title = || {
            let summary = self.entry.summary(context.changelog);
            let words = context.facts.merged.as_ref().and_then(|merged| self.cited.title_words_in(&summary, merged));
            words.is_some_and(|(shared, all)| Threshold::new(0, 60, 1).is_met(shared, all))
        };
        self.is_fresh && ((self.is_merged == Some(true) && self.is_far_below()) || shares_title())
    }

    /// Whether it is new to the changelog, and was merged before one that an old entry of `release` cites.
    pub fn was_merged_before(&self, release: &Release) -> bool {
        let Citations { context: LintContext { changelog, facts, .. }, change, .. } = self.citations;
        let age = |number: u64| Some(facts.merged.as_ref()?.get(&number)?.age);
        let old = changelog.entries.starting_in(release.body).iter().take(MOST_ENTRIES);
        let cited = old.filter(|it| !change.touches(it.span)).flat_map(|it| numbers(changelog, it.span));
        let mut ages = cited.filter_map(|number| age(number.parse().ok()?));
        self.is_fresh && age(self.cited.number).is_some_and(|own| ages.any(|other| other < own))
    }

    fn is_usual_issue(&self) -> bool {
        match self.cited.is_issue {
            Some(is_issue) => is_issue && self.citations.links_issues,
            None => self.below.is_some() && !self.is_copy && self.citations.are_bare_numbers_issues(),
        }
    }

    /// Whoever lands the work of another names its issue and its pull request, which a guess does not.
    fn is_earlier_pr(&self) -> bool {
        let changelog = self.citations.context.changelog;
        let names_both = self.cited.is_issue == Some(false) && self.entry.cited_ids(changelog).nth(1).is_some();
        let letters = self.entry.span.of(changelog.text()).to_ascii_lowercase().replace(['-', ' ', '_'], "");
        // A change without code has nothing of its own to tell.
        let is_written_up = self.citations.context.facts.is_changelog_only && self.is_merged == Some(true);
        (names_both && self.is_fresh && self.is_far_below())
            || (is_written_up && !self.is_copy && (self.is_far_below() || !self.is_fresh))
            || (self.below.is_some() && SEQUELS.iter().any(|word| letters.contains(word)))
    }

    fn is_guess(&self) -> bool {
        let (is_near, cites_merged) =
            (!self.is_far_below(), self.citations.unmerged_percent.is_some_and(|it| it <= 10));
        match (self.cited.is_issue, self.is_merged) {
            _ if self.below.is_none() => true,
            (Some(false), is_merged) => self.is_copy || (is_near && is_merged.map_or(self.is_fresh, |it| !it)),
            (None, Some(true)) => self.is_copy,
            (None, Some(false)) => is_near && cites_merged,
            (Some(true), _) | (None, None) => false,
        }
    }

    /// Whether neither a URL nor its label tells what it is the number of.
    fn is_bare(&self) -> bool {
        self.cited.is_issue.is_none()
    }

    fn is_far_below(&self) -> bool {
        self.below.is_some_and(|below| below > FURTHEST_GUESS)
    }
}
