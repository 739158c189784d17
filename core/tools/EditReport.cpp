#include "core/tools/EditReport.h"

#include "core/base/Text.h"
#include "core/tools/NumberedLines.h"

#include <QCoreApplication>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int contextLines = 2;
constexpr qsizetype maxExcerptLength = 3000;
constexpr qsizetype maxListedHunks = 20;

/// The lines around `places`, which are in order.
QString excerpt(const QByteArray &content, const QList<LineRange> &places)
{
    QString text;
    int shownUpTo = 0;
    for (const LineRange &place : places) {
        const int start = std::max(shownUpTo, place.start - contextLines);
        const LineRange wanted{start, std::max(0, place.end() + contextLines - start)};
        if (!text.isEmpty() && start > shownUpTo)
            text += u"…\n";
        const NumberedLines lines = NumberedLines::of(content, wanted, maxExcerptLength - text.size());
        text += lines.text;
        shownUpTo = lines.shown.end();
        if (text.size() >= maxExcerptLength)
            return text + u"[The rest is left out.]\n"_s;
    }
    return text;
}

QString describeRejected(const FileChange &change, const Hunk &hunk, const LineRange &place)
{
    const QByteArray line = hunk.after.count > 0 ? change.proposedLines()[hunk.after.start]
                                                 : change.baseLines().value(hunk.before.start);
    return u"- at line %1, %2: %3"_s.arg(QString::number(place.start + 1),
                                         hunk.after.count > 0 ? u"your text that begins"_s
                                                              : u"your removal of"_s,
                                         abridged(QString::fromUtf8(line).trimmed(), 120));
}

} // namespace

ToolOutput reportEdit(const StagedEdits &staged, const StagedEdits::Share &share,
                      const HunkSelection &accepted, const ChangeSet &written, const QString &root)
{
    const FileChange &change = staged.changes()[share.file];
    const QString name = displayPath(change.path(), root);
    const auto applied = std::ranges::find(written, change.path(), &FileChange::path);
    const QByteArray now =
        (applied != written.end() ? applied->proposed() : change.base().value_or(TextFile())).content();
    const QList<Hunk> fromProposal = diffLines(change.proposed().content(), now);

    LineCounts landed;
    QList<LineRange> places;
    QStringList rejected;
    for (const qsizetype index : share.hunks) {
        const Hunk &hunk = change.hunks()[index];
        places.append(mapThrough(hunk.after, fromProposal));
        if (accepted.value(share.file).value(index))
            landed += hunk;
        else
            rejected.append(describeRejected(change, hunk, places.last()));
    }

    const QString lines = u"\nThe lines now stand as:\n"_s + excerpt(now, places) + share.remark;
    if (rejected.isEmpty()) {
        const QString created =
            u"Created %1 (%2)."_s.arg(name, counted(change.proposedLines().size(), u"line"));
        return {{.lines = landed}, change.base() ? u"Applied to %1."_s.arg(name) + lines : created};
    }
    if (rejected.size() == share.hunks.size()) {
        return {{ToolOutcome::Rejected, QCoreApplication::translate("EditReport", "rejected"),
                 countLines(staged.hunksOf(share))},
                change.base()
                    ? u"The user rejected this change to %1, so it was not written."_s.arg(name) + lines
                    : u"The user rejected the new file %1, so it was not created."_s.arg(name)};
    }
    const QString taken = QString::number(share.hunks.size() - rejected.size());
    const QString total = QString::number(share.hunks.size());
    return {{ToolOutcome::PartlyApplied,
             QCoreApplication::translate("EditReport", "%1 of %2 hunks").arg(taken, total), landed},
            u"Partly applied to %1: the user accepted %2 of %3 hunks, and rejected:\n%4"_s.arg(
                name, taken, total, rejected.mid(0, maxListedHunks).join(u'\n'))
                + lines};
}

} // namespace systole
