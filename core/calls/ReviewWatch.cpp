#include "core/calls/ReviewWatch.h"

#include "core/base/Async.h"
#include "core/changes/Rebase.h"

#include <QFileInfo>
#include <QtConcurrentRun>

namespace systole {
namespace {

/// A save takes several steps, and the file can be empty or missing between them.
constexpr Milliseconds settlingTime(80);

bool isBaseOf(const FileChange &change, const std::optional<TextFile> &file)
{
    return file ? change.base() && file->encode() == change.before().bytes : !change.base();
}

/// Nothing if `shown` still holds. Hunks always move from the proposal, so that a save can be taken back.
std::optional<ReviewRequest> revise(const ReviewRequest &first, ReviewRequest shown,
                                    const WorkspaceView &workspace)
{
    const ChangeSet &proposed = first.changes;
    bool hasChanged = false;
    shown.collisions.resize(proposed.size());
    for (qsizetype file = 0; file < proposed.size(); ++file) {
        // What is no text, or cannot be read, is left for applying to merge or refuse.
        if (!proposed[file].isPlainEdit())
            continue;
        const auto current = workspace.readText(proposed[file].path());
        if (!current || isBaseOf(shown.changes.at(file), *current))
            continue;
        const Rebased rebased = rebase(proposed[file], *current);
        shown.changes[file] = rebased.change;
        shown.collisions[file] = rebased.collisions;
        for (qsizetype hunk = 0; hunk < rebased.collisions.size(); ++hunk)
            shown.collisions[file][hunk] |= first.collisions.value(file).value(hunk);
        hasChanged = true;
    }
    return hasChanged ? std::optional(shown) : std::nullopt;
}

} // namespace

ReviewWatch::ReviewWatch(const ReviewRequest &review, const WorkspaceView &workspace, QThreadPool &pool,
                         QObject *parent)
    : QObject(parent)
    , m_first(review)
    , m_shown(review)
    , m_workspace(workspace)
    , m_pool(pool)
{
    m_settling.setSingleShot(true);
    m_settling.setInterval(settlingTime);
    connect(&m_settling, &QTimer::timeout, this, &ReviewWatch::look);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, &ReviewWatch::lookSoon);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, &ReviewWatch::lookSoon);
    lookSoon();
}

void ReviewWatch::lookSoon()
{
    if (!m_settling.isActive())
        m_settling.start();
}

void ReviewWatch::look()
{
    if (std::exchange(m_isLooking, true)) {
        lookSoon();
        return;
    }
    watchFiles();
    whenFinished(QtConcurrent::run(&m_pool, revise, m_first, m_shown, std::cref(m_workspace)), this,
                 [this](const std::optional<ReviewRequest> &review) {
                     m_isLooking = false;
                     if (review) {
                         m_shown = *review;
                         emit revised(*review);
                     }
                 });
}

/// Anew each time, since editors replace a file to save it. A missing one shows in the nearest folder.
void ReviewWatch::watchFiles()
{
    for (const FileChange &change : std::as_const(m_first.changes)) {
        QString path = change.path();
        while (m_workspace.status(path).kind == FileStatus::Kind::Missing && path != u'/')
            path = QFileInfo(path).path();
        m_watcher.removePath(path);
        m_watcher.addPath(path);
    }
}

} // namespace systole
