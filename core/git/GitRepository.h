#pragma once

#include "core/git/GitProcess.h"

namespace systole {

/// Queries a repository by running the git program. Every function blocks, and is safe to call on any thread.
class GitRepository
{
public:
    struct Setting {
        QString key;
        QString value;
        QString file; ///< The configuration file that holds the setting.
        bool isLocal = false; ///< True if the setting comes from the repository, not the user or the system.
    };

    /// Returns the repository that git would find from `folder`. Fails with NotFound if there is none, and
    /// with another ErrorKind if git itself fails.
    static Result<GitRepository> find(const QString &folder);

    /// Returns the top folder of the working tree. Empty for a bare repository.
    QString workingTree() const { return m_workingTree; }
    QString gitFolder() const { return m_gitFolder; }
    /// Returns the git folder that all worktrees share. It differs from gitFolder() in a linked worktree.
    QString commonFolder() const { return m_commonFolder; }
    QString indexFile() const { return m_gitFolder + QStringLiteral("/index"); }
    QString objectFolder() const { return m_commonFolder + QStringLiteral("/objects"); }
    /// Returns the main working tree if this is a linked worktree. Otherwise returns workingTree().
    QString mainWorkingTree() const;

    const QList<Setting> &settings() const { return m_settings; }
    /// Returns the value that holds for the lower-case `key`, or an empty string.
    QString setting(const QString &key) const;
    /// Works like setting() for a path, which it makes absolute.
    QString pathSetting(const QString &key) const;
    /// Returns the files outside the working tree that may hold ignore rules, whether or not they exist.
    QStringList excludeFiles() const;
    /// Returns the files that the settings include, whether or not they exist or their condition holds.
    QStringList includedFiles() const;
    /// Returns the absolute paths that .gitmodules lists, whether or not they are checked out.
    Result<QStringList> submoduleFolders() const;

    /// Returns the name of the current branch. Empty if HEAD is detached.
    Result<QString> branch() const;
    /// Returns `count` commits as "ID SUBJECT", starting at HEAD.
    Result<QStringList> latestCommits(int count) const;
    /// Returns the id of HEAD's commit. It is empty before the first commit, and if git fails.
    QString head() const;

    /// Returns the sorted, NUL-terminated names in the index, relative to the working tree.
    Result<QByteArray> trackedNames() const;
    /// Works like trackedNames() for HEAD's commit.
    Result<QByteArray> committedNames() const;
    /// Returns true if the index has a file at or below `path`.
    Result<bool> tracks(const QString &path) const;

    /// Returns a ProcessSpec that runs git at the top of the repository, set up so that the repository's
    /// configuration cannot start any program.
    ProcessSpec process(const QStringList &arguments) const;
    Result<QByteArray> run(const QStringList &arguments) const { return runGit(process(arguments)); }

    /// Converts NUL-terminated names from git's output into absolute paths.
    QStringList pathsIn(const QByteArray &names) const;
    /// Returns `path` relative to workingTree(). The path must be absolute and lie in the working tree.
    QString relative(const QString &path) const;

private:
    QString top() const { return m_workingTree.isEmpty() ? m_gitFolder : m_workingTree; }
    Result<void> locate(const QString &start);
    Result<void> readSettings();
    Result<QByteArray> queryHead(const QStringList &arguments) const;

    QString m_workingTree;
    QString m_gitFolder;
    QString m_commonFolder;
    QList<Setting> m_settings;
};

} // namespace systole
