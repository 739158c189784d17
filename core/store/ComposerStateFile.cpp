#include "core/store/ComposerStateFile.h"

#include "core/platform/Files.h"
#include "core/store/SessionStore.h"

#include <QCborArray>
#include <QCborMap>
#include <QDir>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int formatVersion = 1;

QString fileIn(const QString &folder)
{
    return folder + u"/prompt.cbor"_s;
}

QCborValue readFrom(const QString &folder)
{
    return QCborValue::fromCbor(
        readRegularFile(fileIn(folder), std::numeric_limits<qint64>::max()).value_or(QByteArray()));
}

Prompt promptIn(const QCborValue &stored)
{
    Prompt prompt{stored["text"_L1].toString()};
    for (const QCborValue item : stored["attachments"_L1].toArray()) {
        const QString name = item["name"_L1].toString();
        prompt.attachments.append(
            item["data"_L1].isByteArray()
                ? Attachment{name, Image{item["mediaType"_L1].toString(), item["data"_L1].toByteArray()}}
                : Attachment{name, Text{item["text"_L1].toString()}});
    }
    return prompt;
}

ComposerState composerStateIn(const QCborValue &stored)
{
    return {promptIn(stored["draft"_L1]), stored["editedId"_L1].toString(), promptIn(stored["edited"_L1])};
}

QCborMap mapOf(const Prompt &prompt)
{
    QCborArray attachments;
    for (const auto &[name, content] : prompt.attachments) {
        const auto *image = std::get_if<Image>(&content);
        attachments.append(
            image ? QCborMap{{u"name"_s, name}, {u"mediaType"_s, image->mediaType}, {u"data"_s, image->data}}
                  : QCborMap{{u"name"_s, name}, {u"text"_s, std::get<Text>(content).text}});
    }
    return {{u"text"_s, prompt.text}, {u"attachments"_s, attachments}};
}

} // namespace

ComposerStateFile::ComposerStateFile(const Locations &locations, const QString &sessionId,
                                     const QString &root)
    : m_locations(locations)
    , m_folder(locations.unsentPromptFolder(sessionId))
    , m_root(root)
{
}

ComposerState ComposerStateFile::load()
{
    return composerStateIn(readFrom(m_folder));
}

ComposerState ComposerStateFile::inherit()
{
    const SessionStore store(m_locations);
    for (const QFileInfo &left : QDir(m_locations.unsentPromptFolder({}))
                                     .entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time)) {
        if (QFileInfo::exists(store.transcriptPath(left.fileName())))
            continue;
        auto lock = lockFolder(left.filePath(), LockMode::ExclusiveIfFree);
        const QCborValue stored = lock ? readFrom(left.filePath()) : QCborValue();
        if (stored["root"_L1].toString() == m_root && QDir().rename(left.filePath(), m_folder)) {
            m_lock = std::move(*lock);
            return composerStateIn(stored);
        }
    }
    return {};
}

Result<void> ComposerStateFile::save(const ComposerState &unsent)
{
    if (unsent.isEmpty()) {
        QDir(m_folder).removeRecursively();
        m_lock = FileDescriptor();
        return {};
    }
    if (!m_lock) {
        auto lock = lockFolder(m_folder, LockMode::Exclusive);
        if (!lock)
            return fail(lock);
        m_lock = std::move(*lock);
    }
    const QCborMap stored{{u"version"_s, formatVersion},
                          {u"root"_s, m_root},
                          {u"draft"_s, mapOf(unsent.draft)},
                          {u"editedId"_s, unsent.editedId},
                          {u"edited"_s, mapOf(unsent.edited)}};
    return saveFile(fileIn(m_folder), stored.toCborValue().toCbor());
}

} // namespace systole
