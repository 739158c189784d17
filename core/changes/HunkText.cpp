#include "core/changes/HunkText.h"

#include "core/changes/TextEdit.h"

#include <QStringDecoder>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxEditedBytes = 256 << 10;
/// This code point is near the end of the last private-use plane.
constexpr char32_t firstStandIn = 0x10fe00;

QString standIn(qsizetype index)
{
    const char32_t character = firstStandIn + index;
    return QString::fromUcs4(&character, 1);
}

} // namespace

HunkText::HunkText(const FileChange &change, int hunk)
    : m_change(change)
    , m_hunk(change.hunks()[hunk])
    , m_isUtf8(change.proposed().content().isValidUtf8()
               && change.base().value_or(TextFile()).content().isValidUtf8())
{
}

Result<HunkText> HunkText::of(const FileChange &change, int hunk)
{
    if (!change.isPlainEdit())
        return fail(ErrorKind::NotText,
                    tr("This is more than a change of lines, so it can only be accepted or rejected."));
    if (change.spliceOf(hunk).lines.join().size() > maxEditedBytes)
        return fail(ErrorKind::TooLarge,
                    tr("A hunk of more than %1 KiB cannot be edited here. Apply it, and use your editor.")
                        .arg(maxEditedBytes >> 10));
    return HunkText(change, hunk);
}

QString HunkText::text() const
{
    QString text = QStringDecoder(m_isUtf8 ? QStringDecoder::Utf8 : QStringDecoder::Latin1,
                                  QStringDecoder::Flag::ConvertInitialBom)(view());
    const QString fragile = fragileCharacters();
    for (qsizetype index = 0; index < fragile.size(); ++index)
        text.replace(fragile[index], standIn(index));
    return text;
}

Result<QByteArrayList> HunkText::linesFor(QString edited) const
{
    if (edited.contains(QChar::Null))
        return fail(ErrorKind::NotText, tr("A text file cannot hold a NUL character."));
    const auto isForeign = [](uint character) { return character >= 0x80 && character < firstStandIn; };
    if (!m_isUtf8 && std::ranges::any_of(edited.toUcs4(), isForeign))
        return fail(ErrorKind::NotText,
                    tr("This file is not UTF-8 and does not name its encoding, so only ASCII can be added."));

    const QString fragile = fragileCharacters();
    for (qsizetype index = 0; index < fragile.size(); ++index)
        edited.replace(standIn(index), fragile[index]);
    if (!edited.isEmpty() && !edited.endsWith(u'\n') && needsLastLineEnd())
        edited += u'\n';
    // If the proposed file is empty, only the base still shows which line endings to use.
    const QByteArrayList &file =
        m_change.proposedLines().isEmpty() ? m_change.baseLines() : m_change.proposedLines();
    return fitLines(file, m_hunk.after, view(), m_isUtf8 ? edited.toUtf8() : edited.toLatin1());
}

QByteArray HunkText::view() const
{
    return m_change.proposedLines()
        .sliced(m_hunk.after.start, m_hunk.after.count)
        .join()
        .replace("\r\n", "\n");
}

/// Returns the characters that need a placeholder: the ones QTextDocument treats as structure or, if the
/// encoding is unknown, CR and all non-ASCII bytes.
QString HunkText::fragileCharacters() const
{
    if (m_isUtf8)
        return u"\r\u2028\u2029\ufdd0\ufdd1\ufffc"_s;
    QString characters(u'\r');
    for (char16_t byte = 0x80; byte <= 0xff; ++byte)
        characters += QChar(byte);
    return characters;
}

bool HunkText::needsLastLineEnd() const
{
    const QByteArrayList &lines = m_change.linesOn(m_hunk.after.count > 0 ? Side::After : Side::Before);
    return m_hunk.before.end() < m_change.baseLines().size() || lines.isEmpty()
        || lines.constLast().endsWith('\n');
}

} // namespace systole
