#pragma once

#include "core/changes/ChangeSet.h"
#include "core/git/GitRepository.h"

#include <QCoreApplication>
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

    /// Returns `git commit` for the prepared index. It reads the message from its standard input.
    ProcessSpec commitProcess() const;

    bool hasHeadMoved() const;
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

    GitRepository m_repository;
    std::shared_ptr<QTemporaryDir> m_folder = std::make_shared<QTemporaryDir>();
    QString m_parent; ///< HEAD's commit, or the empty tree before the first commit.
};

} // namespace systole
