#include "core/transcript/TranscriptFile.h"

#include "core/base/Json.h"
#include "core/base/Resources.h"
#include "core/platform/Files.h"
#include "core/platform/SystemFailure.h"
#include "core/transcript/RecordJson.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QJsonDocument>

#include <fcntl.h>
#include <sys/file.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int linesInHeading = 12;
constexpr qsizetype tailBytes = 64 << 10;
constexpr qsizetype shortSessionBytes = 512 << 10;

QJsonObject parseLine(const QByteArray &line)
{
    // A power cut can leave a run of zero bytes, which Qt would accept as part of a string.
    return line.contains('\0') ? QJsonObject() : QJsonDocument::fromJson(line).object();
}

bool isHeader(const QJsonObject &json)
{
    return json[u"type"].toString() == u"session";
}

} // namespace

TranscriptFile::TranscriptFile(const QString &path)
    : m_path(path)
{
}

TranscriptFile TranscriptFile::forNewSession(const QString &path, const QString &root)
{
    TranscriptFile file(path);
    file.m_lead = toJson({{u"type"_s, u"session"_s},
                          {u"version"_s, formatVersion},
                          {u"root"_s, root},
                          {u"systole"_s, version()}})
        + '\n';
    file.m_rootToRepeat = root;
    return file;
}

Result<TranscriptFile> TranscriptFile::open(const QString &path)
{
    auto file = lock(path);
    const auto bytes = file ? readRegularFile(path, std::numeric_limits<qint64>::max()) : fail(file);
    if (!bytes)
        return fail(bytes);
    if (const int found = readHeading(path).version; found > formatVersion)
        return fail(ErrorKind::Unavailable,
                    QCoreApplication::translate("TranscriptFile",
                                                "%1 is in format version %2, and this Systole reads up "
                                                "to version %3. Update Systole to open it.")
                        .arg(path, QString::number(found), QString::number(formatVersion)));
    file->m_unparsed = *bytes;
    file->m_size = bytes->size();
    if (!bytes->isEmpty() && !bytes->endsWith('\n'))
        file->m_lead = "\n";
    return file;
}

const TranscriptFile::Contents &TranscriptFile::contents()
{
    int number = 0;
    for (const QByteArray &line : std::exchange(m_unparsed, {}).split('\n')) {
        ++number;
        const QJsonObject json = parseLine(line);
        if (const auto record = recordFromJson(json)) {
            m_contents.records.append(*record);
        } else if (!isHeader(json) && !line.trimmed().isEmpty()) {
            m_contents.damagedLines.append(number);
            m_contents.damagedBytes += line.size();
        }
    }
    return m_contents;
}

QList<Record> TranscriptFile::takeRecords()
{
    contents();
    return std::exchange(m_contents.records, {});
}

QHash<QString, Record> TranscriptFile::find(const QSet<QString> &ids) const
{
    QHash<QString, Record> found;
    QFile file;
    if (ids.isEmpty() || !file.open(m_file.get(), QIODevice::ReadOnly) || !file.seek(0))
        return found;
    for (QByteArray line = file.readLine(); !line.isEmpty(); line = file.readLine()) {
        const QJsonObject json = parseLine(line);
        if (const auto record = ids.contains(json[u"id"].toString()) ? recordFromJson(json) : std::nullopt)
            found.insert(record->id, *record);
    }
    return found;
}

QList<Record> TranscriptFile::tail() const
{
    if (m_unparsed.size() <= shortSessionBytes)
        return {};
    QList<Record> records;
    for (const QByteArray &line :
         m_unparsed.sliced(m_unparsed.lastIndexOf('\n', -tailBytes) + 1).split('\n')) {
        const auto record = recordFromJson(parseLine(line));
        // Records before a branch point are dropped, since they may not belong to the current conversation.
        if (record && !records.isEmpty() && record->parentId != records.constLast().id)
            records.clear();
        if (record)
            records.append(*record);
    }
    return records;
}

std::optional<ModelChoice> TranscriptFile::lastChoice() const
{
    const auto recordAround = [this](qsizetype position) {
        const qsizetype start = m_unparsed.lastIndexOf('\n', position) + 1;
        const QByteArray line = m_unparsed.mid(start, m_unparsed.indexOf('\n', position) - start);
        return (position < 0 ? std::nullopt : recordFromJson(parseLine(line))).value_or(Record());
    };
    const Record chosen = recordAround(m_unparsed.lastIndexOf(R"("type":"choice"})"
                                                              "\n"));
    if (const auto *choice = chosen.as<ModelChoice>())
        return *choice;
    const Record answer = recordAround(m_unparsed.lastIndexOf(R"({"author":"model")"));
    const auto *message = answer.as<MessagePtr>();
    return message ? std::optional(ModelChoice{(*message)->modelName()}) : std::nullopt;
}

Result<TranscriptFile> TranscriptFile::lock(const QString &path)
{
    TranscriptFile file(path);
    if (const auto opened = file.openAndLock(0); !opened)
        return fail(opened);
    return file;
}

QStringList TranscriptFile::readPrompts(const QString &path)
{
    QStringList prompts;
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return prompts;
    while (!file.atEnd()) {
        const QByteArray line = file.readLine();
        const auto record =
            line.startsWith(R"({"author":"user")") ? recordFromJson(parseLine(line)) : std::nullopt;
        if (const auto *message = record ? record->as<MessagePtr>() : nullptr)
            prompts.append((*message)->text());
    }
    return prompts;
}

TranscriptFile::Heading TranscriptFile::readHeading(const QString &path)
{
    Heading heading;
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return heading;
    for (int count = 0; count < linesInHeading && !file.atEnd() && heading.firstPrompt.isEmpty(); ++count) {
        const QJsonObject json = parseLine(file.readLine());
        const auto record = recordFromJson(json);
        heading.root = json[u"root"].toString(heading.root);
        if (isHeader(json))
            heading.version = json[u"version"].toInt();
        if (const auto *message = record ? record->as<MessagePtr>() : nullptr;
            message && (*message)->author == Author::User)
            heading.firstPrompt = (*message)->text();
    }
    return heading;
}

Result<void> TranscriptFile::append(const Record &record)
{
    QJsonObject json = recordToJson(record);
    if (!m_rootToRepeat.isEmpty())
        json.insert(u"root", std::exchange(m_rootToRepeat, {}));
    m_unwritten += std::exchange(m_lead, {}) + toJson(json) + '\n';
    return flush();
}

Result<void> TranscriptFile::flush()
{
    if (m_unwritten.isEmpty())
        return {};
    if (!m_file) {
        if (auto made = makePrivateFolder(QFileInfo(m_path).path()); !made)
            return made;
        if (auto opened = openAndLock(O_CREAT); !opened)
            return opened;
    }
    auto written = writeAll(m_file.get(), m_unwritten, m_path);
    if (written)
        m_size += std::exchange(m_unwritten, {}).size();
    else if (::ftruncate(m_file.get(), m_size) != 0)
        m_unwritten.prepend('\n');
    return written;
}

Result<void> TranscriptFile::sync() const
{
    return m_file && ::fdatasync(m_file.get()) != 0 ? systemFailure(m_path) : Result<void>();
}

Result<void> TranscriptFile::openAndLock(int flags)
{
    FileDescriptor file(::open(QFile::encodeName(m_path).constData(),
                               O_RDWR | O_APPEND | O_CLOEXEC | O_NONBLOCK | flags, 0600));
    if (!file)
        return systemFailure(m_path);
    if (::flock(file.get(), LOCK_EX | LOCK_NB) != 0)
        return errno == EWOULDBLOCK
            ? fail(ErrorKind::Conflict,
                   QCoreApplication::translate(
                       "TranscriptFile", "This session is open in another Systole. Close it there first."))
            : systemFailure(m_path);
    m_file = std::move(file);
    return {};
}

} // namespace systole
