#pragma once

#include "core/base/FileTree.h"
#include "core/workspace/Git.h"

#include <QSet>
#include <QTemporaryDir>

#include <git2/index.h>

namespace systole {

/// What git would ignore once a draft was applied. So a tracked file never is, and the draft's own .gitignore
/// files count. It is for one survey, and does not notice later changes.
class DraftIgnores
{
public:
    DraftIgnores(const QString &root, const FileTree &upper);

    bool ignores(const QString &path, bool isFolder);

private:
    void open();
    bool matchesRules(const QString &path, bool isFolder);
    void copyRulesOf(const QString &folder);
    QByteArray inRepository(const QString &path) const;

    QString m_root;
    FileTree m_upper;
    QString m_top; ///< Of the working tree.
    /// libgit2 cannot look into the overlay, so it gets a working tree of nothing but .gitignore files.
    std::optional<QTemporaryDir> m_rules;
    QSet<QString> m_copiedFolders;
    GitRepository m_repository;
    GitPtr<git_index, git_index_free> m_index;
};

} // namespace systole
