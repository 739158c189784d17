#pragma once

#include "core/git/GitProcess.h"

namespace systole {

/// A repository as the git program sees it. Every function blocks, and is safe on any thread.
class GitRepository
{
public:
    struct Setting {
        QString key;
        QString value;
        QString file;
        bool isLocal = false; ///< The repository sets it, and not the user or the system.
    };

    /// Returns the repository that git would find from `folder`. Fails with NotFound if there is none, and
    /// with another kind if git cannot tell.
    static Result<GitRepository> find(const QString &folder);

    /// Empty for a bare repository.
    QString workingTree() const { return m_workingTree; }
    QString gitFolder() const { return m_gitFolder; }
    /// Differs from gitFolder() in a linked worktree.
    QString commonFolder() const { return m_commonFolder; }
    /// Returns the working tree that linked worktrees were added from, or else this one.
    QString mainWorkingTree() const;

    const QList<Setting> &settings() const { return m_settings; }
    /// Returns the files that the settings include, whether or not they exist or their condition holds.
    QStringList includedFiles() const;
    Result<QStringList> submoduleFolders() const;

    /// Empty if HEAD is detached.
    Result<QString> branch() const;
    /// Returns `count` commits as "ID SUBJECT", starting at HEAD.
    Result<QStringList> latestCommits(int count) const;
    /// Returns the id of HEAD's commit. It is empty before the first commit, and if git fails.
    QString head() const;

    /// Returns the names in the index, relative to the working tree, sorted, and each ended by NUL.
    Result<QByteArray> trackedNames() const;
    /// Whether the index has a file at or below `path`.
    Result<bool> tracks(const QString &path) const;

    /// Returns how to run git at the top of the repository, so that its configuration starts nothing.
    ProcessSpec process(const QStringList &arguments) const;
    Result<QByteArray> run(const QStringList &arguments) const { return runGit(process(arguments)); }

    /// Turns NUL-ended names that git has printed into absolute paths.
    QStringList pathsIn(const QByteArray &names) const;
    QString relative(const QString &path) const;

private:
    QString top() const { return m_workingTree.isEmpty() ? m_gitFolder : m_workingTree; }
    Result<void> locate(const QString &start);
    Result<void> readSettings();
    Result<QByteArray> askAboutHead(const QStringList &arguments) const;

    QString m_workingTree;
    QString m_gitFolder;
    QString m_commonFolder;
    QList<Setting> m_settings;
};

} // namespace systole
