#include "ui/approvals/VerdictText.h"

#include "core/base/Text.h"

#include <QCoreApplication>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

class VerdictText
{
    Q_DECLARE_TR_FUNCTIONS(VerdictText)
};

} // namespace

TextSpans reasonSpans(const Verdict &verdict)
{
    static const QRegularExpression family(uR"(\ABash\((.*)\)\z)"_s);
    const auto naming = [](const QString &text, const QString &code) {
        return TextSpans{TextSpan::hint(text), {abridged(code, 22), codeFont(), &Theme::faint, 4}};
    };
    const QString rule = QString(verdict.rule).replace(family, u"\\1"_s);
    const QString file = verdict.path.section(u'/', -1, -1, QString::SectionSkipEmpty);

    using enum Verdict::Step;
    switch (verdict.step) {
    case Managed:
        return naming(VerdictText::tr("Managed rule"), rule);
    case DenyRule:
    case AskRule:
    case AllowRule:
        return naming(VerdictText::tr("Matches"), rule);
    case PlanMode:
        return {TextSpan::hint(VerdictText::tr("Could change files in plan mode"))};
    case Opaque:
        return {TextSpan::hint(VerdictText::tr("Cannot be checked against your rules"))};
    case Hook:
        return {TextSpan::hint(VerdictText::tr("Decided by a hook"))};
    case Destruction:
        return naming(VerdictText::tr("Destroys"), file.isEmpty() ? verdict.path : file);
    case ProtectedPath:
        return naming(VerdictText::tr("Writes the protected"), file);
    case NoCheckpoint:
        return file.isEmpty()
            ? TextSpans{TextSpan::hint(VerdictText::tr("The checkpoint failed, so no rewind"))}
            : naming(VerdictText::tr("No rewind can bring back"), file);
    case Secret:
        return file.isEmpty() ? TextSpans{TextSpan::hint(VerdictText::tr("Sees the values in .env files"))}
                              : naming(VerdictText::tr("May hold secrets:"), file);
    case LeavesSandbox:
        return {TextSpan::hint(VerdictText::tr("Runs outside the sandbox"))};
    case UsesNetwork:
        return {TextSpan::hint(VerdictText::tr("Has the network"))};
    case PrivateAddress:
        return {TextSpan::hint(VerdictText::tr("A private address"))};
    case ShowsPath:
        return naming(VerdictText::tr("Reads outside the project:"), file);
    case Trial:
        return {TextSpan::hint(VerdictText::tr("Runs on a copy of the project"))};
    case Classifier:
        return {TextSpan::hint(VerdictText::tr("Auto mode: %1").arg(verdict.reason))};
    case NeedsNoApproval:
        return {TextSpan::hint(VerdictText::tr("Read-only"))};
    case Mode:
        return {TextSpan::hint(VerdictText::tr("By the mode"))};
    case NothingAllows:
        break;
    }
    return file.isEmpty() ? TextSpans{TextSpan::hint(VerdictText::tr("No rule allows this call"))}
                          : naming(VerdictText::tr("No rule covers"), file);
}

} // namespace systole
