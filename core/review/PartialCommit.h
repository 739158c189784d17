#pragma once

#include "core/changes/ChangeSet.h"
#include "core/git/GitRepository.h"

#include <QCoreApplication>
#include <QSet>
#include <QTemporaryDir>

namespace systole {

/// Prepares a commit of some changes to the working tree, and of nothing else that the user has changed or
/// staged, even in the same files. It does so in an index of its own. All functions block.
class PartialCommit
{
    Q_DECLARE_TR_FUNCTIONS(PartialCommit)

public:
    /// Removes the changes that a commit cannot hold from `changes`, and returns their paths.
    static Result<QStringList> takeUncommittable(const GitRepository &repository, ChangeSet &changes);

    /// Fails with Conflict if a change builds on work that is not committed, or if a merge is under way.
    static Result<PartialCommit> prepare(const GitRepository &repository, const ChangeSet &changes);

    /// Notes the user's other work, and adds `repairs` to the commit, except where they concern that work.
    /// `repairs` leads each of the commit's files from its state at the first attempt to its state now.
    Result<void> takeWorkingFiles(const ChangeSet &repairs);

    /// Returns `git commit` for the prepared index. It reads the message from its standard input.
    ProcessSpec commitProcess() const;

    bool hasHeadMoved() const;
    /// After the commit, takes what a hook has added of the user's other work out of the prepared index.
    /// Returns the paths concerned. If there are any, amendProcess() must run.
    Result<QStringList> unstageUsersWork() const;
    ProcessSpec amendProcess() const;
    /// Adds what has been committed to the user's own index, beside what they have staged.
    Result<void> updateUsersIndex() const;

private:
    struct Entry {
        QByteArray mode;
        QByteArray id;
        bool operator==(const Entry &) const = default;
    };
    /// The entries before and after, by path.
    using TreeDiff = QMap<QByteArray, std::pair<Entry, Entry>>;

    struct Replayed {
        QByteArray indexInfo; ///< The input for `git update-index --index-info`.
        QStringList collisions;
    };

    explicit PartialCommit(const GitRepository &repository);

    ProcessSpec git(const QStringList &arguments, const QString &index = {}) const;
    Result<QString> treeWith(const ChangeSet &changes, Side side) const;
    Result<TreeDiff> diff(const QStringList &arguments) const;
    Result<Replayed> replay(const TreeDiff &wanted, const TreeDiff &others) const;
    Result<std::optional<Entry>> replay(const Entry &from, const Entry &to, const Entry &target) const;
    Result<void> fillIndex(const ChangeSet &changes) const;
    Result<QByteArrayList> contentsOf(const QList<Entry> &entries) const;
    Result<Entry> entryWith(const QByteArray &mode, const QByteArray &content) const;
    Result<Entry> changedBeside(const Entry &base, const Entry &wanted, const Entry &other) const;
    Result<void> addRepairs(const QString &first, const QString &now);
    Result<QString> stage(const QMap<QByteArray, Entry> &entries) const;
    QString indexFile() const { return m_folder->filePath(QStringLiteral("index")); }

    GitRepository m_repository;
    std::shared_ptr<QTemporaryDir> m_folder = std::make_shared<QTemporaryDir>();
    QString m_parent; ///< HEAD's commit, or the empty tree before the first commit.
    QString m_tree; ///< The tree that is to be committed.
    QSet<QByteArray> m_usersPaths; ///< The paths at which the working tree differs from `m_tree`.
    TreeDiff m_usersChanges; ///< Those differences, for the files of the commit.
};

} // namespace systole
