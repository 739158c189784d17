#include "core/changes/Patch.h"

#include "core/git/GitSetup.h"
#include "core/git/Libgit2.h"

#include <QDir>

#include <git2/diff.h>
#include <git2/errors.h>
#include <git2/index.h>
#include <git2/odb.h>
#include <git2/sys/mempack.h>
#include <git2/sys/repository.h>

#include <sys/stat.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using Kind = FileState::Kind;

bool add(git_index *index, git_odb *objects, const QByteArray &path, const FileState &state)
{
    if (state.kind != Kind::File && state.kind != Kind::Link)
        return true;
    git_index_entry entry{.mode = state.kind == Kind::Link       ? GIT_FILEMODE_LINK
                              : state.mode.value_or(0) & S_IXUSR ? GIT_FILEMODE_BLOB_EXECUTABLE
                                                                 : GIT_FILEMODE_BLOB,
                          .path = path.constData()};
    return git_odb_write(&entry.id, objects, state.bytes.constData(), state.bytes.size(), GIT_OBJECT_BLOB)
        == 0
        && git_index_add(index, &entry) == 0;
}

} // namespace

bool fitsInPatch(const FileChange &change)
{
    const FileState &before = change.before();
    const FileState &after = change.after();
    const int changedBits = before.kind == after.kind ? before.mode.value_or(0) ^ after.mode.value_or(0) : 0;
    return !change.concernsOnlyAFolder()
        && (changedBits == 0
            || (after.kind == Kind::File && (changedBits & S_IXUSR) && !(changedBits & ~0111)));
}

Result<QByteArray> formatPatch(const ChangeSet &changes, const QString &root)
{
    const QString workingTree = GitSetup::of(root).workingTree;
    const QDir top(workingTree.isEmpty() ? root : workingTree);

    // The diff is made in an in-memory repository, with one index for each side.
    initialiseLibgit2();
    const auto repository = makeGit<git_repository, git_repository_free>(git_repository_new);
    const auto objects = makeGit<git_odb, git_odb_free>(git_odb_new);
    const auto before = makeGit<git_index, git_index_free>(git_index_new);
    const auto after = makeGit<git_index, git_index_free>(git_index_new);
    git_odb_backend *memory = nullptr;
    bool isFilled = git_mempack_new(&memory) == 0 && git_odb_add_backend(objects.get(), memory, 1) == 0
        && git_repository_set_odb(repository.get(), objects.get()) == 0;
    for (const FileChange &change : changes) {
        const QByteArray path = QFile::encodeName(top.relativeFilePath(change.path()));
        FileState from = change.before();
        FileState to = change.after();
        // For a binary file whose mode alone changed, libgit2 would print a line that git refuses.
        if (from.kind == to.kind && from.bytes == to.bytes)
            from.bytes = to.bytes = {};
        isFilled = isFilled && add(before.get(), objects.get(), path, from)
            && add(after.get(), objects.get(), path, to);
    }

    // The prefixes are set explicitly, because the user's git settings could remove them.
    const git_diff_options options{.version = GIT_DIFF_OPTIONS_VERSION,
                                   .flags = GIT_DIFF_SHOW_BINARY,
                                   .ignore_submodules = GIT_SUBMODULE_IGNORE_UNSPECIFIED,
                                   .context_lines = 3,
                                   .old_prefix = "a/",
                                   .new_prefix = "b/"};
    const auto diff = makeGit<git_diff, git_diff_free>(git_diff_index_to_index, repository.get(),
                                                       before.get(), after.get(), &options);
    git_buf text{};
    if (!isFilled || !diff || git_diff_to_buf(&text, diff.get(), GIT_DIFF_FORMAT_PATCH) != 0)
        return fail(ErrorKind::Io,
                    QString::fromUtf8(git_error_last() ? git_error_last()->message : "libgit2"));
    const GitPtr<git_buf, git_buf_dispose> owner(&text);
    return QByteArray(text.ptr, text.size);
}

} // namespace systole
