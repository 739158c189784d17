#include "core/git/CleanFiles.h"

#include "core/base/Paths.h"
#include "core/platform/FileSignature.h"
#include "core/platform/Files.h"

#include <QFile>
#include <QRegularExpression>
#include <QtConcurrentMap>

using namespace Qt::StringLiterals;

namespace systole {

CleanFiles::CleanFiles(const GitRepository &repository, const QString &folder)
    : m_folder(QFile::encodeName(folder + u'/'))
    , m_prefix(QFile::encodeName(repository.relative(folder + u'/')))
    , m_objectFolder(repository.objectFolder())
    , m_objects({m_objectFolder})
{
    const bool usesOtherHash = repository.setting(u"extensions.objectformat"_s) == u"sha256";
    if (usesOtherHash || repository.workingTree().isEmpty() || !isWithin(folder, repository.workingTree()))
        return;
    struct stat status = {};
    ::stat(QFile::encodeName(repository.indexFile()).constData(), &status);
    m_indexNs = status.st_mtim.tv_sec * nsPerSecond + status.st_mtim.tv_nsec;
    m_index = GitIndex(readRegularFile(repository.indexFile(), qint64{1} << 30).value_or(QByteArray()));
    m_mayRewriteFiles = mayRewriteFiles(repository);
}

void CleanFiles::readAllSizes()
{
    constexpr std::size_t entriesPerTask = 2048;
    if (m_mayRewriteFiles)
        return;
    const std::vector<GitIndex::Entry> &entries = m_index.entries();
    m_sizes.resize(entries.size());
    std::vector<std::size_t> starts;
    for (std::size_t start = 0; start < entries.size(); start += entriesPerTask)
        starts.push_back(start);
    QtConcurrent::blockingMap(starts, [&](std::size_t start) {
        // Threads that shared one database would wait for its lock.
        const GitObjects objects({m_objectFolder});
        for (std::size_t at = start; at < std::min(start + entriesPerTask, entries.size()); ++at) {
            if (m_index.pathOf(entries[at]).startsWith(m_prefix))
                m_sizes[at] = objects.sizeOf(entries[at].id);
        }
    });
}

std::optional<GitId> CleanFiles::blobOf(const QByteArray &path, const struct stat &status) const
{
    const GitIndex::Entry *entry = m_index.find(QByteArray(m_prefix + path));
    if (!entry || !S_ISREG(status.st_mode))
        return std::nullopt;
    // A file that is no older than the index may have changed again within one tick of the clock.
    const bool isAsIndexed = entry->matches(status) && FileSignature::of(status).changedNs < m_indexNs;
    // The settings under which git made the blob may be gone. Converting line ends only ever removes bytes,
    // and Git LFS leaves a short pointer, so the size reveals both.
    bool isEqual = false;
    if (isAsIndexed && !m_mayRewriteFiles) {
        isEqual = status.st_size
            == (m_sizes.empty() ? m_objects.sizeOf(entry->id) : m_sizes[entry - m_index.entries().data()]);
    } else if (const auto bytes = readRegularFile(QFile::decodeName(m_folder + path), status.st_size)) {
        // After `git add -N`, the index names the empty blob without the repository having it.
        isEqual = !bytes->isEmpty() && GitObjects::idOf(*bytes) == entry->id;
    }
    return isEqual ? std::optional(entry->id) : std::nullopt;
}

bool CleanFiles::hasBlob(const QByteArray &path, const GitId &id) const
{
    const GitIndex::Entry *entry = m_index.find(QByteArray(m_prefix + path));
    return entry && entry->id == id;
}

bool CleanFiles::hasFilesBelow(const QByteArray &path) const
{
    return m_index.hasPrefix(QByteArray(m_prefix + path));
}

/// Returns true if a blob may differ from its file and yet have the same size. Judges the whole repository by
/// what its settings and attributes mention anywhere, which errs towards reading files.
bool CleanFiles::mayRewriteFiles(const GitRepository &repository) const
{
    if (std::ranges::any_of(repository.settings(), [](const GitRepository::Setting &each) {
            return each.key.startsWith(u"filter.") && !each.key.startsWith(u"filter.lfs.");
        }))
        return true;
    QStringList files{repository.workingTree() + u"/.gitattributes"_s,
                      repository.commonFolder() + u"/info/attributes"_s, userGitFile(u"attributes"_s),
                      u"/etc/gitattributes"_s, repository.pathSetting(u"core.attributesfile"_s)};
    for (const GitIndex::Entry &entry : m_index.entries()) {
        if (const QByteArrayView path = m_index.pathOf(entry); path.endsWith("/.gitattributes"))
            files.append(repository.workingTree() + u'/' + QFile::decodeName(path.toByteArray()));
    }

    static const QRegularExpression rewrites(uR"([ \t](filter=|ident\b|working-tree-encoding=))"_s);
    return std::ranges::any_of(std::as_const(files), [](const QString &file) {
        return QString::fromUtf8(readRegularFile(file, 1 << 20).value_or(QByteArray())).contains(rewrites);
    });
}

} // namespace systole
