//! Suppression comments that do nothing.

use super::report::Report;
use crate::finding::Severity;
use crate::rule::node::LintContext;

pub(super) fn unused(context: &LintContext<'_>, report: &mut Report<'_>) {
    for suppression in context.suppressions.iter().filter(|it| context.is_judged(it.span)) {
        let (span, name) = (suppression.span, context.quote(suppression.span));
        if !suppression.is_known {
            let help = suppression.nearest.as_ref().map(|nearest| format!("did you mean `{nearest}`?"));
            let message = format!("there is no rule, group or directive named `{name}`");
            report.add(span, message).severity(Severity::Error).help_if_any(help);
        } else if suppression.is_active && suppression.silenced == 0 {
            report.add(span, format!("`{name}` silences nothing here")).help("remove it");
        }
    }
}
