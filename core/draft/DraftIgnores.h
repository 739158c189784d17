#pragma once

#include "core/base/FileTree.h"
#include "core/workspace/Git.h"

#include <QHash>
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
    /// The project's, or one that is nested in it.
    struct Repository {
        QString top; ///< Of the working tree.
        GitRepository git;
        bool isReal = false;
        /// libgit2 cannot look into the overlay, so it gets a working tree of nothing but .gitignore files.
        QTemporaryDir rules;
        QSet<QString> copiedFolders;
        GitPtr<git_index, git_index_free> index;
    };

    static std::shared_ptr<Repository> open(const QString &folder);
    static bool tracks(Repository &repository, const QString &path);
    std::shared_ptr<Repository> repositoryAt(const QString &folder);
    void copyRulesOf(const QString &folder, Repository &repository) const;
    /// The draft's version, or else the project's.
    QByteArray contentOf(const QString &path) const;

    QString m_root;
    FileTree m_upper;
    QHash<QString, std::shared_ptr<Repository>> m_repositories; ///< By the folders in them.
};

} // namespace systole
