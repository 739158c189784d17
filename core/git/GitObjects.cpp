#include "core/git/GitObjects.h"

#include "core/git/Libgit2.h"
#include "core/platform/Files.h"

#include <QCryptographicHash>
#include <QFile>

#include <git2.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

git_oid oidOf(const GitId &id)
{
    git_oid oid{};
    ::git_oid_fromraw(&oid, reinterpret_cast<const unsigned char *>(id.data()));
    return oid;
}

} // namespace

GitId GitObjects::idOf(QByteArrayView bytes)
{
    QCryptographicHash hash(QCryptographicHash::Sha1);
    hash.addData(QByteArray("blob " + QByteArray::number(bytes.size()) + '\0'));
    hash.addData(bytes);
    GitId id{};
    std::ranges::copy(hash.resultView(), id.begin());
    return id;
}

std::optional<QByteArray> GitObjects::read(const GitId &id) const
{
    const git_oid oid = oidOf(id);
    const auto object =
        database() ? makeGit<git_odb_object, git_odb_object_free>(git_odb_read, database(), &oid) : nullptr;
    if (!object)
        return std::nullopt;
    return QByteArray(static_cast<const char *>(::git_odb_object_data(object.get())),
                      ::git_odb_object_size(object.get()));
}

std::optional<qint64> GitObjects::sizeOf(const GitId &id) const
{
    const git_oid oid = oidOf(id);
    std::size_t size = 0;
    git_object_t type = GIT_OBJECT_ANY;
    if (!database() || ::git_odb_read_header(&size, &type, database(), &oid) != 0)
        return std::nullopt;
    return size;
}

bool GitObjects::linkAll(const QString &folder, const QString &links)
{
    constexpr int secondsToKeep = 3600;
    walkTree(links, [now = std::time(nullptr)](const QString &path, const struct stat &status) {
        // Deleting git's own name for the object has set the ctime.
        if (S_ISREG(status.st_mode) && status.st_nlink == 1 && status.st_ctim.tv_sec < now - secondsToKeep)
            QFile::remove(path);
        return true;
    });
    for (const QString &group : namesInFolder(folder)) {
        if (group != u"pack" && group.size() != 2)
            continue;
        if (!makePrivateFolder(links + u'/' + group))
            return false;
        for (const QString &name : namesInFolder(folder + u'/' + group)) {
            const QString path = u'/' + group + u'/' + name;
            const bool isNeeded = group != u"pack" || name.endsWith(u".pack") || name.endsWith(u".idx");
            if (isNeeded
                && ::link(QFile::encodeName(folder + path).constData(),
                          QFile::encodeName(links + path).constData())
                    != 0
                && errno != EEXIST)
                return false;
        }
    }
    return true;
}

git_odb *GitObjects::database() const
{
    if (m_database || m_folders.isEmpty())
        return m_database.get();
    initialiseLibgit2();
    m_database = makeGit<git_odb, git_odb_free>(git_odb_new);
    for (const QString &folder : m_database ? m_folders : QStringList())
        ::git_odb_add_disk_alternate(m_database.get(), QFile::encodeName(folder).constData());
    return m_database.get();
}

} // namespace systole
