#include "core/draft/BaseFinder.h"

#include <QFile>
#include <QMap>

namespace systole {

BaseFinder::BaseFinder(const QString &root, const QString &mirrorsFolder, const QString &draftFolder)
    : m_root(root)
    , m_mirrorsFolder(mirrorsFolder)
    , m_draftFolder(draftFolder)
{
}

void BaseFinder::moveOnTo(const Mirror &project, bool hasChanged)
{
    if (m_isOfThisRun && !hasChanged)
        return;
    m_checkpoint = project.checkpoint();
    m_isLoaded = true;
    m_isOfThisRun = m_checkpoint.has_value();
    if (m_checkpoint)
        project.keepIn(m_draftFolder);
}

std::optional<StoredState> BaseFinder::baseOf(const QString &path, qint64 sinceNs, const BlobStore &keeper)
{
    if (const MirrorNode *node = find(path)) {
        keeper.adopt(m_checkpoint->blobs, node->state.blob);
        return node->state;
    }
    const auto state = FileState::read(path);
    if (!state)
        return std::nullopt;
    struct stat status = {};
    const bool hasContent = state->exists() && state->kind != FileState::Kind::Folder;
    if (hasContent
        && (::lstat(QFile::encodeName(path).constData(), &status) != 0
            || MirrorNode::Signature::of(status).unlessFresh(sinceNs).changedNs == 0))
        return std::nullopt;
    const auto stored = keeper.put(*state);
    return stored ? std::optional(*stored) : std::nullopt;
}

QMap<QString, bool> BaseFinder::pathsIn(const QString &folder)
{
    QMap<QString, bool> paths;
    if (const MirrorNode *node = find(folder)) {
        for (const auto &[name, child] : node->children)
            paths.insert(QFile::decodeName(QFile::encodeName(folder) + '/' + name.c_str()),
                         child.state.kind == FileState::Kind::Folder);
    }
    return paths;
}

const MirrorNode *BaseFinder::find(const QString &path)
{
    static const MirrorNode missing;
    if (!std::exchange(m_isLoaded, true))
        m_checkpoint = Mirror::kept(m_root, m_mirrorsFolder, m_draftFolder);
    if (!m_checkpoint)
        return nullptr;
    const MirrorNode *node = &m_checkpoint->tree;
    for (const QByteArray &name : QFile::encodeName(path.sliced(m_root.size() + 1)).split('/')) {
        const auto child = node->children.find(std::string_view(name.constData()));
        if (child == node->children.end())
            return isNeverCovered(name.constData()) ? nullptr : &missing;
        node = &child->second;
        if (!node->covered)
            return nullptr;
    }
    return node;
}

} // namespace systole
