#pragma once

#include "core/git/GitRepository.h"

#include <QHash>
#include <QProcess>
#include <QSet>
#include <QTemporaryDir>

#include <memory>
#include <optional>

namespace systole {

/// Whether a folder of this name holds only what a tool caches, and can make again.
bool isCacheFolder(QStringView name);

/// Answers "is this path ignored?" by asking `git check-ignore`, whether or not the project is a repository.
/// A tracked file is never ignored, nor is a folder that holds one. Installed packages and caches are
/// ignored without a pattern. If git fails, nothing else is.
///
/// An object is for one pass over the files, on one thread, and does not notice later changes.
class IgnoreRules
{
public:
    /// Returns the content of a regular file, or nothing.
    using Reader = std::function<QByteArray(const QString &path)>;

    /// With a `reader`, the .gitignore files are read through it, and need not be on disk.
    explicit IgnoreRules(const QString &root, Reader reader = {});
    ~IgnoreRules();

    bool ignores(const QString &path, bool isFolder);

private:
    /// The part of the project that one repository's rules apply to.
    struct Scope {
        QString top;
        std::optional<GitRepository> repository;
    };
    using ScopePtr = std::shared_ptr<const Scope>;

    ScopePtr scopeOf(const QString &folder);
    ScopePtr openScope(const QString &top);
    bool isInstalledOrCached(const QString &path, bool isFolder) const;
    bool matchesPattern(const ScopePtr &scope, const QString &path, bool isFolder);
    void startGit(const ScopePtr &scope);
    void stopGit();
    QString scratchPath(const QString &name);
    void copyRules(const Scope &scope, const QString &folder);

    QString m_root;
    Reader m_reader;
    QHash<QString, ScopePtr> m_scopes; ///< By folder.
    std::optional<QTemporaryDir> m_scratch;
    QSet<QString> m_copiedFolders;
    ScopePtr m_gitScope;
    QProcess m_git;
};

} // namespace systole
