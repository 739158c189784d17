#pragma once

#include "core/git/GitRepository.h"

#include <QHash>
#include <QProcess>
#include <QSet>
#include <QTemporaryDir>

#include <memory>
#include <optional>

namespace systole {

/// Returns true if a folder with this name holds only a tool's cache, which the tool can regenerate.
bool isCacheFolder(QStringView name);

/// Decides whether a path is ignored by asking `git check-ignore`, even if the project is not a repository. A
/// tracked file is never ignored, nor is a folder that holds a tracked file. Installed packages and caches
/// are ignored without a pattern. If git fails, only those packages and caches are ignored.
///
/// Use an instance for one pass over the files, on one thread. It does not notice later changes.
class IgnoreRules
{
public:
    /// Returns the content of a regular file, or an empty array if there is no such file.
    using Reader = std::function<QByteArray(const QString &path)>;

    /// If `reader` is set, it supplies the .gitignore files, which then do not have to be on disk.
    explicit IgnoreRules(const QString &root, Reader reader = {});
    ~IgnoreRules();

    /// `path` must be absolute. This function may wait for git.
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
    std::optional<bool> askGit(const ScopePtr &scope, const QString &path, bool isFolder);
    QString digestOfRules(const Scope &scope, const QString &folder);
    void startGit(const ScopePtr &scope);
    void stopGit();
    QString scratchPath(const QString &name);
    void copyRules(const Scope &scope, const QString &folder);

    QString m_root;
    Reader m_reader;
    QHash<QString, ScopePtr> m_scopes; ///< The scope of each folder visited so far.
    QHash<QStringList, QString> m_digests; ///< The results of digestOfRules().
    std::optional<QTemporaryDir> m_scratch;
    QSet<QString> m_copiedFolders;
    ScopePtr m_gitScope;
    QProcess m_git;
};

} // namespace systole
