#include "core/calls/EditReport.h"

#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/calls/NumberedLines.h"
#include "core/changes/Rebase.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int contextLines = 2;
constexpr qsizetype maxExcerptLength = 3000;
constexpr qsizetype maxListedHunks = 20;
constexpr qsizetype maxQuoteLength = 120;

/// Returns the numbered lines around `places`, which must be sorted.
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

QString describeHunk(const FileChange &change, const Hunk &hunk, const LineRange &place)
{
    const QByteArray line = hunk.after.count > 0 ? change.proposedLines()[hunk.after.start]
                                                 : change.baseLines().value(hunk.before.start);
    return u"- at line %1, %2: %3"_s.arg(QString::number(place.start + 1),
                                         hunk.after.count > 0 ? u"your text that begins"_s
                                                              : u"your removal of"_s,
                                         abridged(QString::fromUtf8(line).trimmed(), maxQuoteLength));
}

/// `place` is where the comment's lines are now.
QString describeComment(const LineComment &comment, const QString &name, const LineRange &place)
{
    constexpr qsizetype maxRemarkLength = 600;
    const bool isRange = comment.lineCount > 1;
    const QString last = isRange && place.count > 1 ? u"-%1"_s.arg(place.end()) : QString();
    QString text = u"%1 %2:%3, %4 `%5`: %6"_s.arg(
        comment.number > 0 ? u"Comment %1, on"_s.arg(comment.number) : u"On"_s, name,
        QString(QString::number(place.start + 1) + last),
        (isRange ? u"the %1lines from"_s : u"the %1line"_s)
            .arg(isRange && comment.line.side == Side::Before ? u"removed "_s : QString()),
        abridged(comment.quote.trimmed().section(u'\n', 0, 0).trimmed(), maxQuoteLength), comment.text);
    // A reviewer's finding and an explanation are no part of the conversation.
    if (!comment.remarks.isEmpty())
        text += u" (In reply to %1“%2”)"_s.arg(
            comment.remarks.last().author == Remark::Author::Reviewer ? u"another model's finding, "_s
                                                                      : QString(),
            abridged(comment.remarks.last().text.simplified(), maxRemarkLength));
    return text;
}

QString listed(const QStringList &hunks)
{
    return hunks.mid(0, maxListedHunks).join(u'\n');
}

} // namespace

EditReport::EditReport(const ChangeSet &proposals, const Decision &decision, const ChangeSet &written,
                       const QString &root)
    : m_proposals(proposals)
    , m_decision(decision)
    , m_written(written)
    , m_root(root)
    , m_rewritten(selectEveryHunk(decision.reviewed, false))
{
    for (qsizetype file = 0; file < decision.reviewed.size(); ++file) {
        const FileChange &proposal = proposals[file];
        const FileChange &change = decision.reviewed[file];
        if (change.after().matches(proposal.after()))
            continue;
        const LineEndChange lineEnds(proposal.base(), change.base());
        for (qsizetype hunk = 0; hunk < change.hunks().size(); ++hunk)
            m_rewritten[file][hunk] = isAccepted(file, hunk)
                && change.spliceOf(hunk).lines != lineEnds.appliedTo(proposal.spliceOf(hunk).lines);
    }
}

ToolOutput EditReport::of(const StagedEdits::Share &share) const
{
    const FileChange &proposal = m_proposals[share.file];
    const FileChange &change = m_decision.reviewed[share.file];
    const QString name = displayPath(change.path(), m_root);
    const QByteArray now = contentNow(change);
    const QList<Hunk> fromProposal = diffLines(change.proposed().content(), now);

    LineCounts proposed;
    LineCounts landed;
    QList<LineRange> places;
    QStringList rejected;
    QStringList rewritten;
    for (const qsizetype index : share.hunks) {
        const Hunk &hunk = change.hunks()[index];
        proposed += proposal.hunks()[index];
        places.append(mapThrough(hunk.after, fromProposal));
        const QString description = describeHunk(proposal, proposal.hunks()[index], places.last());
        if (isAccepted(share.file, index))
            landed += hunk;
        else
            rejected.append(description);
        if (m_rewritten[share.file][index])
            rewritten.append(description);
    }

    const QString lines = u"\nThe lines now stand as:\n"_s + excerpt(now, places) + share.remark
        + (change.before().matches(proposal.before())
               ? QString()
               : u"\nThe file was saved elsewhere during the review. A hunk that collided with that started out rejected. Read the file again before you go on with it."_s);
    const QString correction =
        u"The user rewrote the following, and their version was written. Keep it.\n"_s + listed(rewritten);
    if (rejected.isEmpty() && !rewritten.isEmpty())
        return {{ToolOutcome::PartlyApplied, tr("with your edits"), landed},
                u"Applied to %1, but not as you wrote it. "_s.arg(name) + correction + lines};
    if (rejected.isEmpty()) {
        const QString created =
            u"Created %1 (%2)."_s.arg(name, counted(change.proposedLines().size(), u"line"));
        return {{.lines = landed}, change.base() ? u"Applied to %1."_s.arg(name) + lines : created};
    }
    if (rejected.size() == share.hunks.size()) {
        return {{ToolOutcome::Rejected, tr("rejected"), proposed},
                change.base()
                    ? u"The user rejected this change to %1, so it was not written."_s.arg(name) + lines
                    : u"The user rejected the new file %1, so it was not created."_s.arg(name)};
    }
    const QString taken = QString::number(share.hunks.size() - rejected.size());
    const QString total = QString::number(share.hunks.size());
    return {{ToolOutcome::PartlyApplied, tr("%1 of %2 hunks").arg(taken, total), landed},
            u"Partly applied to %1: the user accepted %2 of %3 hunks, and rejected:\n%4"_s.arg(
                name, taken, total, listed(rejected))
                + (rewritten.isEmpty() ? QString() : QString(u'\n' + correction)) + lines};
}

QStringList EditReport::corrections(const QStringList &secret) const
{
    QStringList texts;
    for (qsizetype file = 0; file < m_proposals.size(); ++file) {
        if (!m_rewritten[file].contains(true) && !m_decision.hunks.value(file).contains(false))
            continue;
        const QString &path = m_proposals[file].path();
        StagedEdits::Share whole{file};
        for (qsizetype hunk = 0; hunk < m_proposals[file].hunks().size(); ++hunk)
            whole.hunks.append(hunk);
        texts.append(secret.contains(path) ? u"The user did not take your change to %1 as it was."_s.arg(
                                                 displayPath(path, m_root))
                                           : of(whole).text);
    }
    return texts;
}

QString EditReport::userNote() const
{
    QStringList parts{m_decision.note};
    for (LineComment comment : m_decision.comments) {
        const FileChange &change = m_decision.reviewed[comment.file];
        // The lines of a thread may have changed since it began.
        if (!comment.remarks.isEmpty())
            comment.quote = QString::fromUtf8(change.linesOn(comment.line.side).value(comment.lines().start));
        // In a file that is gone, the lines are named by the place that they had.
        const QByteArray now = contentNow(change);
        const QList<Hunk> since =
            now.isEmpty() ? QList<Hunk>() : diffLines(change.linesOn(comment.line.side).join(), now);
        parts.append(
            describeComment(comment, displayPath(change.path(), m_root), mapThrough(comment.lines(), since)));
    }
    if (!m_decision.comments.isEmpty() && m_decision.comments.constFirst().number > 0)
        parts.append(
            u"In your last message, answer each comment in a paragraph that starts like “Comment %1:”."_s.arg(
                m_decision.comments.constFirst().number));
    return parts.join(u'\n').trimmed();
}

QStringList EditReport::rewrites(const QStringList &secret) const
{
    QStringList texts;
    for (qsizetype file = 0; file < m_proposals.size(); ++file) {
        const FileChange &proposal = m_proposals[file];
        for (qsizetype hunk = 0; hunk < proposal.hunks().size(); ++hunk) {
            if (!m_rewritten[file][hunk] || secret.contains(proposal.path()))
                continue;
            const QString lines = QString::fromUtf8(m_decision.reviewed[file].spliceOf(hunk).lines.join());
            texts.append(u"%1, in place of your lines from %2:\n%3"_s.arg(
                displayPath(proposal.path(), m_root), QString::number(proposal.hunks()[hunk].after.start + 1),
                abridged(lines, maxExcerptLength)));
        }
    }
    return texts;
}

QStringList EditReport::rewrittenPaths() const
{
    QStringList paths;
    for (qsizetype file = 0; file < m_decision.reviewed.size(); ++file) {
        if (m_rewritten[file].contains(true))
            paths.append(m_decision.reviewed[file].path());
    }
    return paths;
}

bool EditReport::isAccepted(qsizetype file, qsizetype hunk) const
{
    return m_decision.hunks.value(file).value(hunk);
}

QByteArray EditReport::contentNow(const FileChange &change) const
{
    const auto applied = std::ranges::find(m_written, change.path(), &FileChange::path);
    return (applied != m_written.end() ? applied->proposed() : change.base().value_or(TextFile())).content();
}

} // namespace systole
