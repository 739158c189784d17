#include "core/trial/TrialReport.h"

#include "core/base/Paths.h"
#include "core/calls/EditReport.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxNames = 40;
constexpr qsizetype maxCorrections = 12;
constexpr qsizetype maxSuggestedRules = 6;

QString sentenceWith(const QString &lead, const QStringList &names)
{
    const QString more =
        names.size() > maxNames ? u", and %1 more"_s.arg(names.size() - maxNames) : QString();
    return names.isEmpty() ? QString() : lead + u": "_s + names.mid(0, maxNames).join(u", ") + more;
}

QString whyDropped(const TrialChanges &changes, const TrialResult &result, const Policy &policy)
{
    if (policy.mode == PermissionMode::Plan)
        return u"In plan mode nothing may change, so its changes to these were dropped"_s;
    if (changes.strictest.outcome == Permission::Deny)
        return u"The rule %1 denies one of its changes, so those to all of these were dropped"_s.arg(
            changes.strictest.rule);
    if (result.isByUser)
        return u"The user rejected its changes to these, so they were dropped"_s;
    return u"Not all of its changes may land without the user's approval, and nobody can be asked, so those to these were dropped"_s;
}

struct Names {
    QStringList landed;
    QStringList dropped;
};

Names namesOf(const TrialChanges &changes, const Decision &decision)
{
    const QString &root = changes.trial->layers.root;
    QStringList landed;
    QStringList dropped;
    for (qsizetype file = 0; file < changes.request.changes.size(); ++file) {
        const FileChange &change = changes.request.changes[file];
        (decision.hunks.value(file).contains(true) ? landed : dropped)
            .append(displayPath(change.path(), root)
                    + (change.after().exists() ? QString() : u" (deletion)"_s));
    }
    for (qsizetype group = 0; group < changes.bulk.groups().size(); ++group)
        (decision.keeps.value(group) ? landed : dropped).append(changes.bulk.groups()[group].change.name);
    return {landed, dropped};
}

} // namespace

TrialOutcome reportTrial(const TrialChanges &changes, const TrialResult &result, const Policy &policy)
{
    const QString &root = changes.trial->layers.root;
    const Decision &decision = result.decision;
    const auto [landed, dropped] = namesOf(changes, decision);
    QStringList skipped;
    for (const QString &path : result.skipped)
        skipped.append(displayPath(path, root));

    // Only a file that has landed in part needs its lines quoted.
    Decision quoted = decision;
    for (QList<bool> &hunks : quoted.hunks) {
        if (!hunks.contains(true))
            hunks.clear();
    }
    const EditReport report(changes.request.changes, quoted, result.written, root);
    const QStringList corrections = report.corrections(changes.request.protectedPaths);
    QStringList lines{sentenceWith(u"The command's changes to these are now in the project"_s, landed)};
    lines += corrections.mid(0, maxCorrections);
    lines += sentenceWith(u"The command ran on a throwaway copy of the project. "_s
                              + whyDropped(changes, result, policy),
                          dropped);
    lines += sentenceWith(u"Somebody else changed these meanwhile, so their version stays"_s, skipped);
    lines.removeAll(QString());

    const bool isWhole = dropped.isEmpty() && corrections.isEmpty() && skipped.isEmpty();
    TrialOutcome outcome{{.summary = changes.summary(), .userNote = report.userNote()}, lines.join(u'\n')};
    outcome.isDenied = !dropped.isEmpty() && !result.isByUser;
    if (!result.written.isEmpty())
        outcome.report.lines = countLines(result.written);
    if (!isWhole)
        outcome.report.summary =
            (landed.isEmpty() ? TrialChanges::tr("%1, dropped") : TrialChanges::tr("%1, partly applied"))
                .arg(changes.summary());
    // Dropping is what plan mode is for, so the command has not failed there.
    if (!isWhole && policy.mode != PermissionMode::Plan)
        outcome.report.outcome = !landed.isEmpty() ? ToolOutcome::PartlyApplied
            : result.isByUser                      ? ToolOutcome::Rejected
                                                   : ToolOutcome::Denied;
    if (outcome.isDenied && changes.strictest.step == Verdict::Step::NothingAllows
        && changes.rules.size() <= maxSuggestedRules)
        outcome.rules = changes.rules;
    return outcome;
}

TrialOutcome reportDroppedTrial(ToolOutcome outcome, const QString &reason)
{
    return {{outcome, TrialChanges::tr("changes dropped")},
            u"The command ran on a throwaway copy of the project, and its changes were dropped. "_s + reason};
}

} // namespace systole
