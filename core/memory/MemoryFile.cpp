#include "core/memory/MemoryFile.h"

#include "core/platform/Files.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QFileInfo>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype notesWorthTidying = 20;

const QRegularExpression &dateAtEnd()
{
    static const QRegularExpression date(uR"( \(\d{4}-\d\d-\d\d\)\z)"_s);
    return date;
}

/// Splits the text into notes. An indented line continues the preceding note.
QStringList notesIn(const QString &text)
{
    static const QRegularExpression bullet(uR"(\A[-*+] +)"_s);
    QStringList notes;
    for (const QString &line : text.split(u'\n')) {
        if (line.trimmed().isEmpty() || line.startsWith(u'#'))
            continue;
        if (line.front().isSpace() && !notes.isEmpty())
            notes.last() += u' ' + line.trimmed();
        else
            notes.append(line.trimmed().remove(bullet));
    }
    return notes;
}

void appendNote(QString &text, const QString &note)
{
    text += (text.isEmpty() || text.endsWith(u'\n') ? u"- "_s : u"\n- "_s) + note + u'\n';
}

} // namespace

MemoryFile::MemoryFile(const QString &folder)
    : m_folder(folder)
{
}

QString MemoryFile::path() const
{
    return m_folder + u"/notes.md"_s;
}

Result<QString> MemoryFile::text() const
{
    const auto bytes = readRegularFile(path(), maxBytes);
    if (!bytes)
        return bytes.error().kind == ErrorKind::NotFound ? Result<QString>() : fail(bytes);
    return decodeText(*bytes).replace(u"\r\n"_s, u"\n"_s);
}

Result<QStringList> MemoryFile::notes() const
{
    const auto all = text();
    return all ? Result<QStringList>(notesIn(*all)) : fail(all);
}

Result<QStringList> MemoryFile::add(const QStringList &notes, QDate today) const
{
    QStringList added;
    const auto written = update([&](QString &text) {
        QStringList known = notesIn(text).replaceInStrings(dateAtEnd(), {});
        for (const QString &note : notes) {
            if (known.contains(note, Qt::CaseInsensitive))
                continue;
            known.append(note);
            appendNote(text, added.emplace_back(u"%1 (%2)"_s.arg(note, today.toString(Qt::ISODate))));
        }
        return Result<void>();
    });
    return written ? Result<QStringList>(added) : fail(written);
}

Result<void> MemoryFile::save(const QString &edited, const QString &base) const
{
    return update([&](QString &text) {
        const QStringList known = notesIn(base) + notesIn(edited);
        for (const QString &note : notesIn(std::exchange(text, edited))) {
            if (!known.contains(note))
                appendNote(text, note);
        }
        return Result<void>();
    });
}

bool MemoryFile::wantsTidying(const QDateTime &now) const
{
    const QFileInfo retired(m_folder + u"/retired.md"_s);
    const bool isDue = !retired.exists()
        || (retired.lastModified().addDays(1) < now
            && retired.lastModified().addSecs(1) < QFileInfo(path()).lastModified());
    return isDue && std::ranges::count_if(notes().value_or(QStringList()), isGenerated) >= notesWorthTidying;
}

Result<void> MemoryFile::archive(const QStringList &outdated) const
{
    return update([&](QString &text) -> Result<void> {
        QStringList lines = text.split(u'\n');
        QString removed;
        for (const QString &note : outdated) {
            if (isGenerated(note) && lines.removeOne(u"- "_s + note))
                appendNote(removed, note);
        }
        text = lines.join(u'\n');
        // The file is always written, since its modification time records when the notes were last tidied.
        const QString path = m_folder + u"/retired.md"_s;
        const auto retired = readRegularFile(path, std::numeric_limits<qint64>::max());
        if (!retired && retired.error().kind != ErrorKind::NotFound)
            return fail(retired);
        return saveFile(path, retired.value_or(QByteArray()) + removed.toUtf8());
    });
}

bool MemoryFile::isGenerated(const QString &note)
{
    return note.contains(dateAtEnd());
}

Result<void> MemoryFile::update(const std::function<Result<void>(QString &)> &change) const
{
    const auto lock = lockFolder(m_folder, LockMode::Exclusive);
    const auto before = lock ? text() : fail(lock);
    if (!before)
        return fail(before);
    QString after = *before;
    if (auto changed = change(after); !changed || after == *before)
        return changed;
    if (after.toUtf8().size() > maxBytes)
        return fail(
            ErrorKind::TooLarge,
            QCoreApplication::translate("MemoryFile", "%1 would be larger than %2 KiB. Delete some notes.")
                .arg(path())
                .arg(maxBytes >> 10));
    return saveFile(path(), after.toUtf8());
}

} // namespace systole
